import { DAY, hinted, idOf, nullable, quantity, type Reducer, type WorldRules } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { MOST_CORRUPTION, type Character } from '../characters/character.js';
import { Place, type Zone } from '../places/place.js';
import { effectsOf } from '../places/power.js';
import { isAbsent, type Exposure, type Sway } from '../places/residents.js';
import { powersIn } from '../places/zones.js';

export function swayOver(id: string, place: Place, zone: Zone, rules: WorldRules): Sway | null {
  const [power] = powersIn(place, zone, id);
  if (power?.source !== 'chaos' && power?.source !== 'law') return null;
  const { pointEvery } = effectsOf(power, rules);
  if (pointEvery === null) return null;
  const { daysPerWeek, daysPerMonth, daysPerSeason } = rules.calendar;
  return {
    of: power.source === 'chaos' ? 'sinkhole' : 'pinnacle',
    period: rules.seconds({ [`${pointEvery}s`]: 1 }),
    partsPerPoint: daysPerWeek * daysPerMonth * daysPerSeason * DAY,
  };
}

export function under(influence: Sway | null, exposure: Exposure, since: number): Exposure {
  return { ...exposure, influence, since, partsPerPoint: influence?.partsPerPoint ?? exposure.partsPerPoint };
}

function isRunning({ of }: Sway, character: Character): boolean {
  const { exposure, corruption, alignment } = character;
  if (exposure.paused || isAbsent(character)) return false;
  return of === 'sinkhole' ? corruption < MOST_CORRUPTION : corruption > 0 && alignment !== 'chaotic';
}

function partsPerSecond({ partsPerPoint, period }: Sway): number {
  return partsPerPoint / period;
}

export function nextPointAt(character: Character): number | null {
  const { exposure } = character;
  const { influence, since, partsPerPoint } = exposure;
  if (!influence || !isRunning(influence, character)) return null;
  return since + Math.ceil((partsPerPoint - exposure[influence.of]) / partsPerSecond(influence));
}

function partsAt(time: number, influence: Sway, character: Character): number {
  const { exposure } = character;
  return isRunning(influence, character)
    ? exposure[influence.of] + (time - exposure.since) * partsPerSecond(influence)
    : // A fraction that was stopped in the very second of its point needs one second more, or it would restart overdue.
      Math.min(exposure[influence.of], exposure.partsPerPoint - 1);
}

/** Counts the time that has run, less the `points` that are now taken from the fraction. */
function exposedUntil(time: number, character: Character, points: number): Character {
  const { influence, paused, since, partsPerPoint, sinkhole, pinnacle } = character.exposure;
  if (!influence) return character;
  const parts = partsAt(time, influence, character) - points * partsPerPoint;
  if (time === since && parts === character.exposure[influence.of]) return character;
  const exposure = {
    influence,
    paused,
    since: time,
    partsPerPoint,
    sinkhole: influence.of === 'sinkhole' ? parts : sinkhole,
    pinnacle: influence.of === 'pinnacle' ? parts : pinnacle,
  };
  return { ...character, exposure };
}

/** Any event may start or stop a fraction, so each first counts the time that ran before it. */
export function keepingExposure(reducer: Reducer<Character>): Reducer<Character> {
  return {
    event: reducer.event,
    evolve(before, data, id, time) {
      const points = data.cause === 'residence' ? 1 : 0;
      return reducer.evolve(before && exposedUntil(time, before, points), data, id, time);
    },
  };
}

export const ExposureView = Type.Object({
  paused: Type.Boolean(),
  sinkhole: hinted(
    Type.Number({ description: 'The fraction of a point towards gaining one, at the last event' }),
    { unit: 'fraction' },
  ),
  pinnacle: hinted(
    Type.Number({ description: 'The fraction of a point towards shedding one, at the last event' }),
    { unit: 'fraction' },
  ),
  nextPoint: nullable(
    Type.Object({ place: idOf(Place), at: quantity('moment'), change: quantity('modifier') }),
  ),
});

export function pointsFrom({ of }: Sway): number {
  return of === 'sinkhole' ? 1 : -1;
}

export function exposureView(character: Character): Static<typeof ExposureView> {
  const { residence, exposure } = character;
  const { paused, influence, sinkhole, pinnacle, partsPerPoint } = exposure;
  const at = nextPointAt(character);
  return {
    paused,
    sinkhole: sinkhole / partsPerPoint,
    pinnacle: pinnacle / partsPerPoint,
    nextPoint:
      residence && influence && at !== null
        ? { place: residence.place, at, change: pointsFrom(influence) }
        : null,
  };
}
