import type { RuleContext } from '@leyline/kernel/public';
import { kill, NO_REMAINS } from '../conditions/afflict.js';
import { inLight } from '../conditions/effects.js';
import { throwSave } from '../conditions/saves.js';
import { CataclysmStruck, LairEmpowered } from '../places/events.js';
import { Place } from '../places/place.js';
import { RANKS, strengthOf, type Rank, type Source } from '../places/power.js';
import { lastingRank } from '../places/zones.js';
import type { DeedOf } from '../spells/doing/deeds.js';
import { causeOf, type Casting } from './casting.js';

/** Undefined past supreme. */
export function nextRank(place: string, source: Source, world: RuleContext): Rank | undefined {
  return RANKS[strengthOf(lastingRank(world.get(Place, place), 'core', source))];
}

export function raiseLair(
  { savePastSupreme }: DeedOf<'empower-lair'>,
  id: string,
  casting: Casting,
): boolean {
  const { plan, tally, world } = casting;
  const { place, lair: source, sunlight } = plan;
  if (place === undefined || source === undefined) return false;
  const rank = nextRank(place, source, world);
  if (rank ?? throwSave(id, savePastSupreme, {}, world, inLight(sunlight))) {
    world.record(Place, place, LairEmpowered({ source, rank: rank ?? 'supreme', gate: !rank }));
    tally.learned.gained = rank ?? 'gate';
  } else {
    world.record(Place, place, CataclysmStruck({ source }));
    kill(id, { ...causeOf(casting), ...NO_REMAINS }, world);
    tally.learned.gained = 'cataclysm';
  }
  return true;
}
