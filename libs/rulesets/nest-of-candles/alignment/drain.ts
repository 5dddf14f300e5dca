import { defineCommand, Field, field, oneOf, Optional, Refusal, refuse, type Scene } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { ABILITIES, ABILITY_NAMES, type Abilities, type Ability } from '../characters/abilities.js';
import { abilityWord } from '../characters/ability-effects.js';
import { Character } from '../characters/character.js';
import { able } from '../characters/health.js';
import { ALIGNMENTS, alignmentWord, Drain, notchesBetween, type Alignment } from './alignment.js';
import { AlignmentChanged, DrainLifted } from './events.js';

const DRAIN_A_NOTCH = 2;

export function checkDifferent({ name, alignment }: Character, wanted: Alignment): Refusal | undefined {
  return wanted === alignment
    ? refuse('same-alignment', `${name} is ${alignment} already. Name another.`)
    : undefined;
}

/** Comes first of all that a new level brings. */
export function liftDrain(character: Character, world: Scene): Character {
  const { id, drain } = character;
  return Object.keys(drain).length > 0 ? world.record(Character, id, DrainLifted({ drain })) : character;
}

class ChangeAlignment {
  @Field(field.actor) character!: string;
  @Field(alignmentWord) alignment!: Alignment;
  @Field(abilityWord, 'The score to drain beside Wisdom') ability!: Ability;
  @Optional(field.name, 'A new one, taken at the same time') deity?: string;
}

export const changeAlignment = defineCommand({
  name: 'ChangeAlignment',
  summary:
    'Changes alignment at once. Each notch drains 2 Wisdom and 2 of a chosen score, until the next level.',
  role: 'player',
  body: ChangeAlignment,
  result: Type.Object({ alignment: oneOf(ALIGNMENTS), notches: Type.Integer(), drain: Drain }),
  decide({ character: id, alignment, ability, deity }, world) {
    const character = able(id, world);
    if (character instanceof Refusal) return character;
    const refusal = checkDifferent(character, alignment);
    if (refusal) return refusal;

    const notches = notchesBetween(character.alignment, alignment);
    const points = DRAIN_A_NOTCH * notches;
    const drain: Partial<Abilities> =
      ability === 'wis' ? { wis: 2 * points } : { wis: points, [ability]: points };
    const emptied = ABILITIES.find(
      (each) => drain[each] !== undefined && drain[each] >= character.abilities[each],
    );
    if (emptied) {
      return refuse(
        'drain-too-deep',
        `That would leave ${character.name} no ${ABILITY_NAMES[emptied]}. Change by fewer notches, or by a quest.`,
      );
    }
    const change = { from: character.alignment, to: alignment, drain, ...(deity && { deity }) };
    world.record(Character, id, AlignmentChanged({ ...change, by: 'drain' }));
    return { alignment, notches, drain };
  },
});
