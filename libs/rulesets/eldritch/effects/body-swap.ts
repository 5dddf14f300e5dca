import type { Scene } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { changeScore } from '../characters/losses.js';
import { throwSave } from '../characters/saves.js';
import { afflict, endCondition, kill } from '../conditions/afflict.js';
import { conditionOf, type Condition } from '../conditions/condition.js';
import type { Ending } from '../conditions/events.js';
import { causeOf, type Casting, type ChangeOf } from './casting.js';

/** One who is already in another's body cannot be swapped again, so that each swap has one way back. */
export function swapBodies(
  { scores, endedBy }: ChangeOf<'swap-bodies'>,
  pair: readonly string[],
  casting: Casting,
): boolean {
  const { report, world } = casting;
  const [one, other] = pair.map((id) => world.get(Character, id));
  if (!one || !other || conditionOf(one, 'body-swapped') || conditionOf(other, 'body-swapped')) return false;
  for (const [mind, body] of [
    [one, other],
    [other, one],
  ] as const) {
    const changes = scores.map((ability) => ({
      ability,
      points: body.abilities[ability] - mind.abilities[ability],
    }));
    const lasting = { ...causeOf(casting), level: report.level, cure: { spells: [...endedBy] } };
    afflict(mind.id, { kind: 'body-swapped', ...lasting, swap: { with: body.id, changes } }, world);
    for (const { ability, points } of changes) changeScore(mind.id, ability, points, 'spell', world);
  }
  return true;
}

/** Follows the end of either half of a swap. One whose own body is dead saves to keep the new one, or dies. */
export function unswap(id: string, swap: NonNullable<Condition['swap']>, ending: Ending, world: Scene): void {
  const partner = world.get(Character, swap.with);
  const isDead = (character: Character) => conditionOf(character, 'dead') !== undefined;
  const isStranded = isDead(partner) && !isDead(world.get(Character, id));
  const half = partner.conditions?.find((held) => held.swap?.with === id);
  if (half && !partner.retired) endCondition(partner.id, half, { ending: ending.ending }, world);
  if (!isStranded) {
    for (const { ability, points } of swap.changes) changeScore(id, ability, -points, 'cure', world);
  } else if (!throwSave(id, 'death', {}, world)) {
    kill(id, { cause: 'spell', spell: 'body-swap' }, world);
  }
}
