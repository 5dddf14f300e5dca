import { defineCommand, Field, field, idOf, Refusal, refuse } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { modifierOf } from '../characters/abilities.js';
import { Character } from '../characters/character.js';
import { spellName } from '../spells/catalogue.js';
import { Spell } from '../spells/spell.js';
import { arcanistLevel, arcanistWithBook, checkCharisma, silentSpells } from './arcana.js';
import { SpellCast } from './events.js';
import { slotsLeft } from './slots.js';

/** The level of a spell whose page works. */
function readable(arcanist: Character, { id, name }: Spell): number | Refusal {
  const known = arcanist.spells.find(({ spell }) => spell === id);
  if (!known)
    return refuse('spell-unknown', `${arcanist.name} does not know ${name}. Send LearnSpell first.`);
  if (silentSpells(arcanist).includes(known)) {
    return refuse(
      'page-silent',
      `The pages of ${name} do not work until ${arcanist.name} regains lost Charisma.`,
    );
  }
  return checkCharisma(arcanist, name, known.level) ?? known.level;
}

function checkMood({ name, study, mood }: Character, spell: Spell): Refusal | undefined {
  if (!study)
    return refuse('not-studied', `${name} has not studied since the last rest. Send StudySpellbook first.`);
  const needed = study.moods.find((each) => each.spell === spell.id)?.mood ?? study.mood;
  if (mood === needed) return undefined;
  return refuse(
    'wrong-mood',
    `${name} must be ${needed} again to attempt ${spell.name}. Send SetMood once that is so.`,
  );
}

class CastSpell {
  @Field(field.actor) character!: string;
  @Field(spellName) spell!: string;
}

export const castSpell = defineCommand({
  name: 'CastSpell',
  summary: 'Casts an arcanist’s spell, with the lowest free slot that can hold it.',
  role: 'player',
  body: CastSpell,
  result: Type.Object({
    spell: idOf(Spell),
    slot: Type.Integer(),
    casterLevel: Type.Integer(),
    saveDc: Type.Integer(),
    slotsLeft: Type.Array(Type.Integer(), { description: 'By spell level, from 0' }),
  }),
  decide(command, world) {
    const arcanist = arcanistWithBook(command.character, world);
    if (arcanist instanceof Refusal) return arcanist;
    const spell = world.get(Spell, command.spell);
    const level = readable(arcanist, spell);
    if (level instanceof Refusal) return level;
    const refusal = checkMood(arcanist, spell);
    if (refusal) return refusal;
    const slot = slotsLeft(arcanist, world.rules).findIndex((left, each) => each >= level && left > 0);
    if (slot < 0) {
      return refuse(
        'no-slots-left',
        `${arcanist.name} has no slot of level ${level} or higher. Rest, and study on a new day.`,
      );
    }
    const saveDc = 10 + level + modifierOf(arcanist, 'cha');
    const casting = { spell: spell.id, slot, casterLevel: arcanistLevel(arcanist), saveDc };
    const after = world.record(Character, arcanist.id, SpellCast(casting));
    return { ...casting, slotsLeft: slotsLeft(after, world.rules) };
  },
});
