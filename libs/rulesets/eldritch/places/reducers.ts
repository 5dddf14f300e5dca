import { on, startsWith } from '@leyline/kernel/public';
import {
  AltarDestroyed,
  AltarErected,
  CataclysmStruck,
  CreaturesSettled,
  DarknessGathered,
  DarknessLifted,
  DeadInterred,
  LairEmpowered,
  LairRitualHalted,
  LairRitualResumed,
  PlaceCreated,
  PlaceHidden,
  PlacePowerChanged,
  PlaceRevealed,
  PlaceUpdated,
  PowerDecreed,
  ProspectsChanged,
  YearlyRollMade,
} from './events.js';
import type { AltarAlignment, Place, Presence } from './place.js';

const ABSENT: Presence = { amount: 0, tookHold: false, nextRollAt: null };

function unsmashed({ smashed }: Place, alignment: AltarAlignment) {
  return smashed && { smashed: smashed.filter((each) => each !== alignment) };
}

export const placeReducers = [
  startsWith(PlaceCreated, (id, { name, area, hidden, power }): Place => ({
    id,
    name,
    area,
    hidden,
    fiat: power,
    core: power,
    fringe: power,
    altars: { lawful: 0, chaotic: 0 },
    dead: ABSENT,
    creatures: ABSENT,
  })),
  on(PlaceUpdated, (place: Place, { name = place.name, area = place.area }) => ({ ...place, name, area })),
  on(PlaceRevealed, (place: Place) => ({ ...place, hidden: false })),
  on(PlaceHidden, (place: Place) => ({ ...place, hidden: true })),
  on(AltarErected, (place: Place, { alignment, total }) => ({
    ...place,
    altars: { ...place.altars, [alignment]: total },
    ...unsmashed(place, alignment),
  })),
  on(AltarDestroyed, (place: Place, { alignment }) => ({
    ...place,
    altars: { ...place.altars, [alignment]: 0 },
    ...unsmashed(place, alignment),
  })),
  on(DeadInterred, (place: Place, { total, nextRollAt }) => ({
    ...place,
    dead: { ...place.dead, amount: total, nextRollAt },
  })),
  on(CreaturesSettled, (place: Place, { total, nextRollAt }) => ({
    ...place,
    creatures: { ...place.creatures, amount: total, nextRollAt },
  })),
  on(YearlyRollMade, (place: Place, { presence, tookHold, nextRollAt }) => ({
    ...place,
    [presence]: { ...place[presence], tookHold, nextRollAt },
  })),
  on(ProspectsChanged, (place: Place, { presence, tookHold, nextRollAt }) => ({
    ...place,
    [presence]: { ...place[presence], tookHold, nextRollAt },
  })),
  on(PowerDecreed, (place: Place, { power }) => ({ ...place, fiat: power, lairs: [] })),
  on(DarknessGathered, (place: Place, { zone, rank, radius }) => ({
    ...place,
    darkness: [...(place.darkness ?? []), { zone, rank, radius }],
  })),
  on(DarknessLifted, ({ darkness = [], ...place }: Place, { zone, rank, radius }) => {
    const lifted = darkness.findIndex(
      (each) => each.zone === zone && each.rank === rank && each.radius === radius,
    );
    return { ...place, darkness: darkness.filter((_, index) => index !== lifted) };
  }),
  on(PlacePowerChanged, (place: Place, { power, fringe }) => ({
    ...place,
    core: power,
    fringe: fringe.power,
  })),
  on(LairEmpowered, (place: Place, { source, rank, gate }) => ({
    ...place,
    lairs: [...(place.lairs ?? []).filter((lair) => lair.source !== source), { source, rank, gate }],
  })),
  on(CataclysmStruck, (place: Place) => place),
  on(LairRitualHalted, (place: Place, ritual) => ({ ...place, halted: [...(place.halted ?? []), ritual] })),
  on(LairRitualResumed, (place: Place, { caster, source }) => ({
    ...place,
    halted: place.halted?.filter((each) => each.caster !== caster || each.source !== source),
  })),
];
