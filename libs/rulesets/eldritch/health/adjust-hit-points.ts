import {
  defineCommand,
  field,
  hinted,
  invalidField,
  nullable,
  optional,
  quantity,
  rare,
  Refusal,
  refuse,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { blowOf } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Character, inPlay, MOST_HIT_POINTS } from '../characters/character.js';
import { LARGEST_DIE, MISHAP_ROLLS } from '../words/rolls.js';
import { DAMAGE_TYPES } from '../words/vocabulary.js';
import { healingRateOf, rollHealing } from './healing-rate.js';
import { harm, heal } from './hit-points.js';
import { MOST_DAYS } from './rest.js';

class AdjustHitPoints extends withFields({
  character: field.ref(Character),
  reason: field.prose,
  points: optional(field.integer(-2 * MOST_HIT_POINTS, 2 * MOST_HIT_POINTS), 'Damage is negative'),
  daysOfRest: rare(
    optional(
      field.integer(-MOST_DAYS, MOST_DAYS, 'days'),
      'Roll what so many days of rest would heal; negative to hurt by as much',
    ),
  ),
  by: hinted(
    optional(
      field.listOf(field.word(DAMAGE_TYPES), DAMAGE_TYPES.length),
      'What the damage is, for protections to meet',
    ),
    { title: 'Kind of harm' },
  ),
}) {}

function rolledFor(character: Character, days: number, world: RuleContext): number | Refusal {
  const rate = healingRateOf(character, world);
  if (rate === null) {
    return refuse(
      'no-hit-points',
      `${character.name} has no healing rate without hit points. Put them on the sheet.`,
    ).pointingTo('UpdateCharacter');
  }
  return Math.sign(days) * rollHealing(character.id, rate, Math.abs(days), world);
}

export const adjustHitPoints = defineCommand({
  name: 'AdjustHitPoints',
  summary:
    'Hurts or heals a character, by `points` or by `daysOfRest`. Damage disrupts magic and rest under way.',
  presentation: {
    title: 'Hurt or heal',
    topic: 'Health',
    keywords: 'damage wound hit points hp',
    use: 'often',
    headlines: [
      ['Hurt', 'warn', { change: { atMost: -1 } }],
      ['Healed', 'good', { change: { atLeast: 1 } }],
      ['Hit points are unchanged', 'plain'],
    ],
    leads: ['change', 'hitPoints'],
  },
  role: 'judge',
  body: AdjustHitPoints,
  rolls: { healing: { title: 'Healing', sides: LARGEST_DIE }, ...MISHAP_ROLLS },
  result: Type.Object({
    points: Type.Integer({ description: 'As given or rolled' }),
    change: quantity('modifier', { description: 'What came of it, after protections and the maximum' }),
    hitPoints: nullable(Type.Integer()),
  }),
  decide(command, world) {
    const { reason, daysOfRest = 0, by = [] } = command;
    if ((command.points === undefined) === (command.daysOfRest === undefined)) {
      return invalidField('points', 'or days of rest is required, but not both');
    }
    const character = inPlay(command.character, world);
    if (character instanceof Refusal) return character;
    const points = command.points ?? rolledFor(character, daysOfRest, world);
    if (points instanceof Refusal) return points;

    const { id, hitPoints: before } = character;
    const why = { cause: 'judge', reason } as const;
    const felt = points < 0 ? 0 - harm(id, blowOf(-points, ...by), why, world) : heal(id, points, why, world);
    const { hitPoints = null } = world.get(Character, id);
    return { points, change: hitPoints === null ? felt : hitPoints - (before ?? 0), hitPoints };
  },
});
