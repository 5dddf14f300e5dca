import type { Hook } from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import type { Effect } from '../characters/effect.js';
import { raceOf } from '../characters/races.js';
import type { DeedOf } from '../spells/doing/deeds.js';
import { hitDiceOf, type Casting } from './casting.js';

/** Whether the form that a casting names, if any, is small enough for its level and for the subject. */
export function fitsShape(
  { shape }: DeedOf<'lay'>,
  subject: Character,
  { plan, report, world }: Casting,
): boolean {
  if (!shape || plan.into === undefined) return true;
  const hitDice = hitDiceOf(world.get(Character, plan.into));
  return (
    hitDice <= report.level && hitDice < (shape.underTimes ?? Infinity) * Math.max(0.5, hitDiceOf(subject))
  );
}

/** What an effect takes from that form. */
export function bodyOf(
  { shape, hooks = [] }: DeedOf<'lay'>,
  { plan, world }: Casting,
): Pick<Effect, 'race' | 'hooks'> {
  if (!shape || plan.into === undefined) return {};
  const model = world.get(Character, plan.into);
  const scores = shape.scores.map((score): Hook => ({
    kind: 'score',
    score,
    becomes: model.abilities[score],
  }));
  return { race: raceOf(model, world.rules), hooks: [...hooks, ...scores] };
}
