import {
  defineCommand,
  Field,
  field,
  invalidField,
  nullable,
  Optional,
  Refusal,
  refuse,
  type Scene,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character, inPlay, MOST_HIT_POINTS } from '../characters/character.js';
import { LARGEST_DIE } from '../dice-notation.js';
import { MISHAP_ROLLS } from '../mishaps/mishap.js';
import { healingRateOf, rollHealing } from './healing-rate.js';
import { changeHitPoints } from './hit-points.js';
import { MOST_DAYS } from './rest.js';

class AdjustHitPoints {
  @Field(field.ref(Character)) character!: string;
  @Field(field.prose) reason!: string;
  @Optional(field.whole(-2 * MOST_HIT_POINTS, 2 * MOST_HIT_POINTS), 'Damage is negative') points?: number;
  @Optional(
    field.whole(-MOST_DAYS, MOST_DAYS),
    'Roll what so many days of rest would heal; negative to hurt by as much',
  )
  daysOfRest?: number;
}

function rolledFor(character: Character, days: number, world: Scene): number | Refusal {
  const rate = healingRateOf(character, world);
  if (rate === null) {
    return refuse(
      'no-hit-points',
      `${character.name} has no healing rate without hit points. Give them with UpdateCharacter.`,
    );
  }
  return Math.sign(days) * rollHealing(character.id, rate, Math.abs(days), world);
}

export const adjustHitPoints = defineCommand({
  name: 'AdjustHitPoints',
  summary:
    'Hurts or heals a character, by `points` or by `daysOfRest`. Damage disrupts magic and rest under way.',
  role: 'judge',
  body: AdjustHitPoints,
  rolls: { healing: LARGEST_DIE, ...MISHAP_ROLLS },
  result: Type.Object({
    points: Type.Integer({ description: 'As given or rolled' }),
    change: Type.Integer({ description: 'What came of it, since no one heals past their maximum' }),
    hitPoints: nullable(Type.Integer()),
  }),
  decide(command, world) {
    const { reason, daysOfRest = 0 } = command;
    if ((command.points === undefined) === (command.daysOfRest === undefined)) {
      return invalidField('points', 'or daysOfRest is required, but not both');
    }
    const character = inPlay(command.character, world);
    if (character instanceof Refusal) return character;
    const points = command.points ?? rolledFor(character, daysOfRest, world);
    if (points instanceof Refusal) return points;
    const { change, total } = changeHitPoints(character.id, points, { cause: 'judge', reason }, world);
    return { points, change, hitPoints: total };
  },
});
