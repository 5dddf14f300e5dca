import type { RuleContext } from '@leyline/kernel/public';
import { casterLevel, type Character } from '../characters/character.js';
import { ranksIn } from '../characters/proficiencies.js';
import { effectLevel } from '../places/affinity.js';
import { powerAround } from '../places/residents.js';
import type { Proficiency } from '../words/creatures.js';
import { ELEMENTS, type SpellType } from '../words/magic.js';
import { formIn } from './doing/doing.js';
import type { Spell } from './spell.js';

const MASTERY = 2;

/** A second rank stands for the class power of the same name, which makes the proficiency's 2 a 3. */
function loreOf(caster: Character, proficiency: Proficiency): number {
  const ranks = ranksIn(caster, proficiency);
  return ranks === 0 ? 0 : MASTERY + Math.min(ranks - 1, 1);
}

const knackOf = (caster: Character, proficiency: Proficiency) =>
  Math.min(loreOf(caster, proficiency), MASTERY);
const isOf = ({ types }: Spell, ...wanted: SpellType[]) => wanted.some((type) => types.includes(type));

const CHARMS = 'mastery-of-charms-and-illusions';

/** The levels that proficiencies add to a spell's effect. Only the best one counts. */
function masteryLevels(caster: Character, spell: Spell): number {
  const { mastery } = formIn(spell);
  return Math.max(
    isOf(spell, 'necromancy') ? loreOf(caster, 'black-lore-of-zahar') : 0,
    isOf(spell, 'protection') ? loreOf(caster, 'bright-lore-of-aura') : 0,
    isOf(spell, 'enchantment', 'illusion') ? loreOf(caster, CHARMS) : 0,
    mastery ? knackOf(caster, mastery.proficiency) : 0,
  );
}

/** The effect level, after proficiencies and the caster's place. Assistants may have changed `level`. */
export function levelOfEffect(
  caster: Character,
  spell: Spell,
  world: RuleContext,
  level = casterLevel(caster),
): number {
  return effectLevel(level + masteryLevels(caster, spell), spell, powerAround(caster, world));
}

export function isElementalist(caster: Character, spell: Spell): boolean {
  return ELEMENTS.some((element) => isOf(spell, element) && ranksIn(caster, `elementalism-${element}`) > 0);
}

/** What proficiencies take from the saves against a spell. Only the best one counts. */
export function masteryOverSaves(caster: Character, spell: Spell, versus: string): number {
  const { mastery } = formIn(spell);
  return Math.max(
    versus === 'death' ? knackOf(caster, 'black-lore-of-zahar') : 0,
    versus === 'paralysis' ? knackOf(caster, 'bright-lore-of-aura') : 0,
    isOf(spell, 'enchantment', 'illusion') ? loreOf(caster, CHARMS) : 0,
    mastery?.overSaves ? knackOf(caster, mastery.proficiency) : 0,
    isElementalist(caster, spell) ? MASTERY : 0,
  );
}
