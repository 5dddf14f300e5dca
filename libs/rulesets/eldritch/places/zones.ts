import { ELEMENTS } from '../spells/list/index.js';
import type { Place, Zone } from './place.js';
import { RANKS, strengthOf, type Power, type Rank, type Source } from './power.js';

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

/** The square feet in which every source overlaps. */
export function coreArea(place: Place): number {
  const areas = reachesOf(place).map(({ area }) => area);
  return place.fiat || place.lairs?.length || areas.length === 0 ? place.area : Math.min(...areas);
}

/** Ranks of Chaos, less ranks of Law. */
function tilted(balance: number): Power | null {
  const rank = RANKS[Math.abs(balance) - 1];
  return rank ? { source: balance > 0 ? 'chaos' : 'law', rank } : null;
}

/** Each source is worth a rank, and Law and Chaos cancel rank for rank. */
function powerOfSources(place: Place, zone: Zone): Power | null {
  const reaches = reachesOf(place);
  const overlap = Math.min(...reaches.map(({ area }) => area));
  const beyond = reaches.filter(({ area }) => area > overlap);
  const isAllCore = beyond.length === 0 && overlap >= place.area;
  const here = zone === 'core' || isAllCore ? reaches : beyond;
  return tilted(here.reduce((sum, { source }) => sum + (source === 'chaos' ? 1 : -1), 0));
}

/** The rank that a zone has of one source for good: by fiat or its sources, or by ritual if that is higher. */
export function lastingRank(place: Place, zone: Zone, source: Source): Rank | undefined {
  const powers = [place.fiat ?? powerOfSources(place, zone), ...(place.lairs ?? [])];
  return RANKS.findLast((rank) => powers.some((power) => power?.source === source && power.rank === rank));
}

/** A mishap's darkness is no source that adds or cancels: the zone is that sinkhole, unless it is a worse one. */
function darkened(power: Power | null, { darkness = [], fiat }: Place, zone: Zone): Power | null {
  const ranks = darkness.filter((each) => each.zone === zone).map(({ rank }) => rank);
  if (ranks.length > 0 && power?.source === 'chaos') ranks.push(power.rank);
  const rank = RANKS.findLast((each) => ranks.includes(each));
  return rank && !fiat ? { source: 'chaos', rank } : power;
}

/** A zone's power of Law or Chaos, were there no blessing or bane on it. */
export function unabatedPower(place: Place, zone: Zone): Power | null {
  const strength = (source: Source) => strengthOf(lastingRank(place, zone, source));
  return darkened(tilted(strength('chaos') - strength('law')), place, zone);
}

/** Blessings lie side by side: they cover a zone once their areas add up to its own. */
function isAbated(place: Place, zone: Zone, source: Source, character: string | undefined): boolean {
  const all = (place.abatements ?? []).filter(({ against }) => against === source);
  if (all.length === 0) return false;
  const core = Math.min(coreArea(place), place.area);
  const here = core === place.area ? all : all.filter((each) => each.zone === zone);
  const areaOf = (some: typeof all) => some.reduce((sum, { area }) => sum + area, 0);
  return (
    areaOf(all) >= place.area ||
    (core < place.area && areaOf(here) >= (zone === 'core' ? core : place.area - core)) ||
    here.some(({ within = [] }) => character !== undefined && within.includes(character))
  );
}

/** A place's elemental powers, the strongest first. They fill it, core and fringe. */
export function elementsOf(place: Place) {
  return ELEMENTS.flatMap((source) => {
    const rank = lastingRank(place, 'core', source);
    return rank ? { source, rank } : [];
  }).toSorted((a, b) => strengthOf(b.rank) - strengthOf(a.rank));
}

/** Every power at work in a zone, or on one character in it. The first names the zone. */
export function powersIn(place: Place, zone: Zone, character?: string): Power[] {
  const power = unabatedPower(place, zone);
  if (!power) return elementsOf(place);
  const { source } = power;
  const rank = isAbated(place, zone, source, character) ? RANKS[RANKS.indexOf(power.rank) - 1] : power.rank;
  return [...(rank ? [{ source, rank }] : []), ...elementsOf(place)];
}

export function powerIn(place: Place, zone: Zone, character?: string): Power | null {
  return powersIn(place, zone, character)[0] ?? null;
}
