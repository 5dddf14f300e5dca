import { earliest, rowWhere, type RuleContext, type Timer } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { CorpseRose, CorpsesFated, CorpsesRemoved } from '../places/hauntings/events.js';
import { Place, type Chance, type Corpse } from '../places/place.js';
import { effectsOf, strengthOf, type Power, type Rank } from '../places/power.js';
import { CORPSE_RISING } from '../places/tables.js';
import { unabatedPower } from '../places/zones.js';
import { isCorpse } from './bodies.js';

function sinkholeRank(power: Power | null): Rank | null {
  return power?.source === 'chaos' ? power.rank : null;
}

function rollRising(place: string, rank: Rank, world: RuleContext): number | null {
  const { percent, after } = rowWhere(world.rules.table(CORPSE_RISING), (row) => row.rank === rank);
  if (world.roll(Place, place, 'rising', 100) > percent) return null;
  return world.now + world.rules.seconds({ [after.unit]: world.roll(Place, place, 'risingTime', after.die) });
}

/** Each worse rank of sinkhole has one chance at a corpse. Only a lasting cleansing takes a chance back. */
export function reviewCorpses(id: string, world: RuleContext): void {
  const place = world.get(Place, id);
  const fates = (place.corpses ?? []).flatMap<{ id: number; rolledFor: Rank | null; risesAt: number | null }>(
    ({ id: corpse, zone, rolledFor, risesAt = null }) => {
      if (rolledFor && !sinkholeRank(unabatedPower(place, zone)))
        return { id: corpse, rolledFor: null, risesAt: null };
      const rank = sinkholeRank(place[zone]);
      if (!rank || strengthOf(rank) <= strengthOf(rolledFor)) return [];
      return { id: corpse, rolledFor: rank, risesAt: earliest([risesAt, rollRising(id, rank, world)]) };
    },
  );
  if (fates.length > 0) world.record(Place, id, CorpsesFated({ fates }));
}

/** When a chance that has raised nothing so far will, if ever. One die chooses among the ways that are left. */
function rollRest(place: string, { rank, thrownAt }: Chance, world: RuleContext): number | null {
  const { percent, after } = rowWhere(world.rules.table(CORPSE_RISING), (row) => row.rank === rank);
  const unit = world.rules.seconds({ [after.unit]: 1 });
  const passed = Math.floor((world.now - thrownAt) / unit);
  const risings = percent * Math.max(0, after.die - passed);
  if (risings === 0) return null;
  const face = world.roll(Place, place, 'risingTime', risings + (100 - percent) * after.die);
  return face > risings ? null : thrownAt + unit * (passed + Math.ceil(face / percent));
}

export function rerollCorpses({ id: place, corpses = [], chances = {} }: Place, world: RuleContext): void {
  const fates = corpses.flatMap(({ id, rolledFor = null }) => {
    const risings = (chances[id] ?? []).map((chance) => rollRest(place, chance, world));
    return risings.length > 0 ? { id, rolledFor, risesAt: earliest(risings) } : [];
  });
  if (fates.length > 0) world.record(Place, place, CorpsesFated({ fates }));
}

function rise(
  place: Place,
  { id, name, zone, character, rolledFor = null }: Corpse,
  world: RuleContext,
): void {
  const power = place[zone];
  if (character !== undefined && !isCorpse(world.get(Character, character))) {
    world.record(Place, place.id, CorpsesRemoved({ ids: [id] }));
  } else if (power?.source === 'chaos') {
    const hitPointsPerDie = effectsOf(power, world.rules).natives?.hitPointsPerDie ?? 0;
    world.record(
      Place,
      place.id,
      CorpseRose({ id, name, zone, ...(character && { character }), hitPointsPerDie }),
    );
  } else {
    const risesAt = earliest((place.abatements ?? []).map(({ until }) => until));
    world.record(Place, place.id, CorpsesFated({ fates: [{ id, rolledFor, risesAt }] }));
  }
}

export const corpseTimer: Timer<Place> = {
  kind: 'corpse',
  due: ({ corpses = [] }) => earliest(corpses.map(({ risesAt = null }) => risesAt)),
  fire(place, world) {
    for (const corpse of place.corpses ?? []) {
      if ((corpse.risesAt ?? Infinity) <= world.now) rise(place, corpse, world);
    }
  },
};
