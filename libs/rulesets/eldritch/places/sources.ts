import type { Fact, Scene, WorldRules } from '@leyline/kernel';
import type { Static } from '@sinclair/typebox';
import { exposeResidents } from '../residence/residents.js';
import { PlacePowerChanged, type Standing } from './events.js';
import { Place, type Zone } from './place.js';
import { kindOf, RANKS, type Power } from './power.js';

const SQUARE_FEET_PER_DEAD = 5;

/** A source of power at work, and the square feet that it covers about the centre of its place. */
interface Reach {
  readonly source: 'chaos' | 'law';
  readonly area: number;
}

function reachesOf({ altars, dead, creatures, area }: Place): Reach[] {
  const reaches: Reach[] = [
    { source: 'chaos', area: altars.chaotic },
    { source: 'chaos', area: dead.tookHold ? dead.amount * SQUARE_FEET_PER_DEAD : 0 },
    { source: 'law', area: altars.lawful },
    { source: 'law', area: creatures.tookHold ? area : 0 },
  ];
  return reaches.filter((reach) => reach.area > 0);
}

/** Each source is worth a rank, and Law and Chaos cancel rank for rank. */
function powerOf(reaches: readonly Reach[]): Power | null {
  const balance = reaches.reduce((sum, { source }) => sum + (source === 'chaos' ? 1 : -1), 0);
  const rank = RANKS[Math.abs(balance) - 1];
  return rank ? { source: balance > 0 ? 'chaos' : 'law', rank } : null;
}

/** The square feet in which every source overlaps. */
export function coreArea(place: Place): number {
  const areas = reachesOf(place).map(({ area }) => area);
  return place.fiat || areas.length === 0 ? place.area : Math.min(...areas);
}

function zonesOf(place: Place): Record<Zone, Power | null> {
  if (place.fiat) return { core: place.fiat, fringe: place.fiat };
  const reaches = reachesOf(place);
  const overlap = coreArea(place);
  const beyond = reaches.filter(({ area }) => area > overlap);
  const isAllCore = beyond.length === 0 && overlap >= place.area;
  return {
    core: darkened(powerOf(reaches), place, 'core'),
    fringe: darkened(powerOf(isAllCore ? reaches : beyond), place, 'fringe'),
  };
}

/** A mishap's darkness is no source that adds or cancels: the zone is that sinkhole, unless it is a worse one. */
function darkened(power: Power | null, { darkness = [] }: Place, zone: Zone): Power | null {
  const ranks = darkness.filter((each) => each.zone === zone).map(({ rank }) => rank);
  if (ranks.length > 0 && power?.source === 'chaos') ranks.push(power.rank);
  const rank = RANKS.findLast((each) => ranks.includes(each));
  return rank ? { source: 'chaos', rank } : power;
}

export function standingOf(power: Power | null, rules: WorldRules): Static<typeof Standing> {
  return { kind: kindOf(power, rules), power };
}

function isSame(a: Power | null, b: Power | null): boolean {
  return a?.source === b?.source && a?.rank === b?.rank;
}

/** Records a change in a place's sources, and what follows for its power and its residents. */
export function changeSources(id: string, event: Fact, world: Scene): Place {
  const place = world.record(Place, id, event);
  const { core, fringe } = zonesOf(place);
  if (isSame(core, place.core) && isSame(fringe, place.fringe)) return place;
  const changed = world.record(
    Place,
    id,
    PlacePowerChanged({ ...standingOf(core, world.rules), fringe: standingOf(fringe, world.rules) }),
  );
  exposeResidents(changed, world);
  return changed;
}
