import { idOf, nullable, term, type WorldRules } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { BySpellLevel, Study } from '../sheet/arcana.js';
import type { Character } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { arcanistLevel, lostSpellLevels, silentSpells } from './arcana.js';
import { highestArcanistSpell, slotsLeft, spellsPerDay } from './slots.js';

export const ArcanistView = Type.Object({
  highestSpellLevel: Type.Integer(),
  pages: Type.Integer({ description: 'In the spellbook: one a spell level, and one for a 0-level spell' }),
  lostSpellLevels: Type.Integer({ description: 'Out of use for want of Charisma' }),
  withheldLevels: Type.Number({ description: 'Those of them that were unspent when a bonus ended' }),
  silentSpells: Type.Array(idOf(Spell), { description: 'Those whose pages do not work' }),
  spellsPerDay: BySpellLevel,
  slotsLeft: BySpellLevel,
  rested: Type.Boolean({ description: 'Ready to study' }),
  mood: nullable(term()),
  study: nullable(Study),
});

export function arcanistView(character: Character, rules: WorldRules): Static<typeof ArcanistView> | null {
  if (arcanistLevel(character) === 0) return null;
  const { spells, withheldLevels, rested, mood, study } = character;
  return {
    highestSpellLevel: highestArcanistSpell(character, rules),
    pages: spells.reduce((pages, { level }) => pages + Math.max(1, level), 0),
    lostSpellLevels: lostSpellLevels(character),
    withheldLevels,
    silentSpells: silentSpells(character).map(({ spell }) => spell),
    spellsPerDay: spellsPerDay(character, rules),
    slotsLeft: slotsLeft(character, rules),
    rested,
    mood,
    study,
  };
}
