import {
  defineCommand,
  field,
  inWords,
  oneOf,
  optional,
  refuse,
  required,
  withFields,
  type Refusal,
} from '@leyline/kernel/public';
import { checkPlayed } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { checkHas } from '../effects/effects.js';
import { ALIGNMENTS, alignmentWord, Drain, notchesBetween, type Alignment } from '../sheet/alignment.js';
import { Character } from '../sheet/character.js';
import { ownScore } from '../sheet/scores.js';
import { ABILITIES, ABILITY_NAMES, abilityWord, type Abilities } from '../terms/abilities.js';
import { AlignmentChanged } from './events.js';

const DRAIN_A_NOTCH = 2;

export function checkDifferent({ name, alignment }: Character, wanted: Alignment): Refusal | undefined {
  return wanted === alignment
    ? refuse('same-alignment', `${name} is ${inWords(alignment)} already. Name another.`)
    : undefined;
}

class ChangeAlignment extends withFields({
  // No `actor`, who must be idle: this can be done at any time.
  character: field.ref(Character),
  alignment: alignmentWord,
  ability: required(abilityWord, 'The score to drain beside Wisdom'),
  deity: optional(field.name, 'A new one, taken at the same time'),
}) {}

export const changeAlignment = defineCommand({
  name: 'ChangeAlignment',
  summary:
    'Changes alignment at once. Each notch drains 2 Wisdom and 2 of a chosen score, until the next level.',
  presentation: {
    topic: 'Alignment',
    keywords: 'drain deity convert',
    use: 'seldom',
    grave: true,
    headlines: [['The alignment is changed', 'warn']],
    leads: ['alignment', 'drain'],
  },
  role: 'player',
  body: ChangeAlignment,
  result: Type.Object({ alignment: oneOf(ALIGNMENTS), notches: Type.Integer(), drain: Drain }),
  decide({ character: id, alignment, ability, deity }, world) {
    const character = world.get(Character, id);
    const refusal =
      checkPlayed(id, world) ?? checkHas(id, ['action'], world) ?? checkDifferent(character, alignment);
    if (refusal) return refusal;

    const notches = notchesBetween(character.alignment, alignment);
    const points = DRAIN_A_NOTCH * notches;
    const drain: Partial<Abilities> =
      ability === 'wis' ? { wis: 2 * points } : { wis: points, [ability]: points };
    const emptied = ABILITIES.find(
      (each) => drain[each] !== undefined && drain[each] >= ownScore(character, each),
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
