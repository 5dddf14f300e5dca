import type { RuleContext } from '@leyline/kernel/public';
import type { Hook } from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import { conditionOf, type Effect } from '../characters/effect.js';
import { raceOf } from '../characters/races.js';
import { afflict, kill } from '../conditions/afflict.js';
import { effects } from '../conditions/effects.js';
import { throwSave } from '../conditions/saves.js';
import { changeScore } from '../conditions/scores.js';
import type { DeedOf } from '../spells/doing/deeds.js';
import { causeOf, type Casting } from './casting.js';
import { DISPELLING } from './lay.js';

/**
 * Waits for a second subject to fail its save. One who is already in another's body cannot be swapped again, so that
 * each swap has one way back.
 */
export function swapBodies(deed: DeedOf<'swap-bodies'>, id: string, casting: Casting): boolean {
  const { scores, curedBy = [DISPELLING] } = deed;
  const { report, tally, world } = casting;
  if (tally.swapping.length === 2 || tally.swapping.includes(id)) return false;
  tally.swapping.push(id);
  const [one, other] = tally.swapping.map((each) => world.get(Character, each));
  if (!one || !other || conditionOf(one, 'body-swapped') || conditionOf(other, 'body-swapped')) return false;
  tally.hasSwapped = true;
  for (const [mind, body] of [
    [one, other],
    [other, one],
  ] as const) {
    const changes = scores.map((ability) => ({
      ability,
      points: body.abilities[ability] - mind.abilities[ability],
    }));
    const lasting = { ...causeOf(casting), level: report.level, cure: { spells: curedBy } };
    const hooks = changes.map(({ ability }): Hook => ({
      kind: 'score',
      score: ability,
      becomes: body.abilities[ability],
    }));
    afflict(
      mind.id,
      {
        condition: 'body-swapped',
        ...lasting,
        swap: { with: body.id, changes },
        race: raceOf(body, world.rules),
        hooks,
        onEnd: [{ kind: 'swap-back' }],
      },
      world,
    );
  }
  return true;
}

/** Follows the end of either half of a swap. One whose own body is dead saves to keep the new one, or dies. */
export function unswap(id: string, { swap, spell, race }: Effect, world: RuleContext): void {
  if (!swap) return;
  const partner = world.get(Character, swap.with);
  const isStranded = conditionOf(partner, 'dead') && !conditionOf(world.get(Character, id), 'dead');
  const half = partner.effects?.find((held) => held.swap?.with === id);
  if (half && !partner.retired) effects.end(partner.id, half, { ending: 'cured' }, world);
  if (!isStranded) return;
  const source = { cause: 'spell', ...(spell !== undefined && { spell }) } as const;
  if (!throwSave(id, 'death', {}, world) && kill(id, source, world)) return;
  for (const { ability, points } of swap.changes) changeScore(id, ability, points, 'spell', world);
  if (race !== undefined && race !== raceOf(world.get(Character, id), world.rules))
    afflict(id, { condition: 'transformed', ...source, race }, world);
}
