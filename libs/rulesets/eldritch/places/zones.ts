import { ELEMENTS } from '../words/magic.js';
import type { Place, Zone } from './place.js';
import { RANKS, strengthOf, type Power, type Rank, type Source } from './power.js';

const SQUARE_FEET_PER_DEAD = 5;

/** A source of Law or Chaos, and the square feet that it covers about the centre of its place. */
interface Reach {
  /** A rank of Chaos is 1, and a rank of Law -1. */
  readonly tilt: number;
  readonly area: number;
}

function isAligned({ source }: { source: Source }): boolean {
  return source === 'chaos' || source === 'law';
}

/** Decreed Law or Chaos overrides every source. A decreed element overrides none. */
export function isOverruled({ fiat }: Place): boolean {
  return fiat !== null && isAligned(fiat);
}

/** The narrowest first. */
function reachesOf(place: Place): Reach[] {
  const { altars, dead, creatures, area } = place;
  return [
    { tilt: 1, area: altars.chaotic },
    { tilt: 1, area: dead.tookHold ? dead.amount * SQUARE_FEET_PER_DEAD : 0 },
    { tilt: -1, area: altars.lawful },
    { tilt: -1, area: creatures.tookHold ? area : 0 },
  ]
    .filter((reach) => reach.area > 0 && !isOverruled(place))
    .sort((a, b) => a.area - b.area);
}

/** The core is the innermost ring, and the fringe the outermost that any source reaches, or else the ground beyond them. */
function reachesIn(place: Place, zone: Zone): Reach[] {
  const reaches = reachesOf(place);
  const widest = reaches.filter(({ area }) => area === reaches.at(-1)?.area);
  if (zone === 'core') return reaches;
  return widest.length < reaches.length ? widest : widest.filter(({ area }) => area >= place.area);
}

/** Law and Chaos cancel rank for rank. */
function tilted(tilt: number): Power | null {
  const rank = RANKS[Math.abs(tilt) - 1];
  return rank ? { source: tilt > 0 ? 'chaos' : 'law', rank } : null;
}

/** The rank that a zone has of one source for good: by fiat, by its sources or by ritual, whichever is highest. */
export function lastingRank(place: Place, zone: Zone, source: Source): Rank | undefined {
  const ofSources = tilted(reachesIn(place, zone).reduce((sum, { tilt }) => sum + tilt, 0));
  const powers = [place.fiat, ofSources, ...(place.lairs ?? [])];
  return RANKS.findLast((rank) => powers.some((power) => power?.source === source && power.rank === rank));
}

function lastingTilt(place: Place, zone: Zone): number {
  return strengthOf(lastingRank(place, zone, 'chaos')) - strengthOf(lastingRank(place, zone, 'law'));
}

/** The square feet in which every source overlaps. A lair that leaves both zones alike makes the whole place its core. */
export function coreArea(place: Place): number {
  const isEven = place.lairs?.length && lastingTilt(place, 'core') === lastingTilt(place, 'fringe');
  return isEven ? place.area : (reachesOf(place)[0]?.area ?? place.area);
}

/**
 * A zone's power of Law or Chaos, were there no blessing or bane on it. A mishap's darkness neither adds nor cancels:
 * the zone is that sinkhole, unless it is a worse one.
 */
export function unabatedPower(place: Place, zone: Zone): Power | null {
  const tilt = lastingTilt(place, zone);
  const darkness = (place.darkness ?? []).filter((each) => each.zone === zone && !isOverruled(place));
  return tilted(Math.max(tilt, ...darkness.map(({ rank }) => strengthOf(rank))));
}

/** Blessings lie side by side: they cover a zone once their areas add up to its own. Until then they shelter a few. */
function abatementIn(place: Place, zone: Zone, source: Source): { covers: boolean; shelters: string[] } {
  const all = (place.abatements ?? []).filter(({ against }) => against === source);
  if (all.length === 0) return { covers: false, shelters: [] };
  const ring = place.lairs?.some(isAligned) ? undefined : reachesIn(place, 'fringe')[0];
  const whole = Math.min(ring?.area ?? Infinity, place.area);
  const core = Math.min(coreArea(place), whole);
  const here = core === whole ? all : all.filter((each) => each.zone === zone);
  const sum = (some: typeof all) => some.reduce((total, { area }) => total + area, 0);
  return {
    covers: sum(all) >= whole || (core < whole && sum(here) >= (zone === 'core' ? core : whole - core)),
    shelters: here.flatMap(({ within = [] }) => within),
  };
}

function lessened({ source, rank }: Power): Power | null {
  const lower = RANKS[RANKS.indexOf(rank) - 1];
  return lower ? { source, rank: lower } : null;
}

/** A place's elemental powers, the strongest first. They fill it, core and fringe. */
export function elementsOf(place: Place) {
  return ELEMENTS.flatMap((source) => {
    const rank = lastingRank(place, 'core', source);
    return rank ? { source, rank } : [];
  }).toSorted((a, b) => strengthOf(b.rank) - strengthOf(a.rank));
}

/** The power that ought to name a zone: what is left of Law or Chaos, or else the strongest element. */
export function reckonedPower(place: Place, zone: Zone): Power | null {
  const power = unabatedPower(place, zone);
  const left = power && abatementIn(place, zone, power.source).covers ? lessened(power) : power;
  return left ?? elementsOf(place)[0] ?? null;
}

/** Every power at work in a zone, or on one character in it. It goes by the power that the log gave the zone. */
export function powersIn(place: Place, zone: Zone, character = ''): Power[] {
  const power = place[zone];
  if (!power || !isAligned(power)) return elementsOf(place);
  const { covers, shelters } = abatementIn(place, zone, power.source);
  const left = !covers && shelters.includes(character) ? lessened(power) : power;
  return [...(left ? [left] : []), ...elementsOf(place)];
}
