import type { Scene, Timer } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { changeCorruption } from '../corruption/corruption.js';
import { reviewIncursions } from '../places/hauntings/incursions.js';
import { Place } from '../places/place.js';
import { effectsOf, type PowerEffects } from '../places/power.js';
import { powerIn, powersIn } from '../places/zones.js';
import { ExposureChanged, ResidenceEnded } from './events.js';
import { influenceOf, nextPointAt, pointsFrom } from './exposure.js';

const residesIn = (place: string) => `resides/${place}`;

export function residenceTags({ residence }: Character): string[] {
  return residence ? [residesIn(residence.place)] : [];
}

export const exposureTimer: Timer<Character> = {
  kind: 'exposure',
  due: nextPointAt,
  fire({ id, residence, exposure: { influence } }, world) {
    if (!residence || !influence) throw new Error(`${id} is exposed to nothing.`);
    changeCorruption(id, pointsFrom(influence), { cause: 'residence', place: residence.place }, world);
  },
};

export function residentsOf(place: string, world: Scene): Character[] {
  return world.tagged(Character, residesIn(place));
}

/** Until an attempt is made, one who is in a hidden place is nowhere to a player. */
export function knownResidence({ residence }: Character, world: Scene): Character['residence'] {
  return residence && world.knows(Place, residence.place) ? residence : null;
}

export function areTogether(one: Character, other: Character, world: Scene): boolean {
  return knownResidence(one, world)?.place === knownResidence(other, world)?.place;
}

export function powerAround(character: Character, world: Scene): PowerEffects | null {
  const { id } = character;
  const residence = knownResidence(character, world);
  if (!residence) return null;
  const powers = powersIn(world.get(Place, residence.place), residence.zone, id);
  const [first = null, ...stacked] = powers.map((power) => effectsOf(power, world.rules));
  return first && stacked.length > 0 ? { ...first, stacked } : first;
}

export function moveOut(id: string, world: Scene): void {
  const { residence } = world.get(Character, id);
  if (!residence) return;
  world.record(Character, id, ResidenceEnded({ place: residence.place }));
  reviewIncursions(residence.place, world);
}

/** Each resident keeps a copy of the place's influence, so that a point falls due without reading the place. */
export function exposeResidents(place: Place, world: Scene): void {
  for (const { id, residence, exposure } of residentsOf(place.id, world)) {
    const influence = residence && influenceOf(powerIn(place, residence.zone, id), world.rules);
    if (influence?.of !== exposure.influence?.of || influence?.period !== exposure.influence?.period) {
      world.record(Character, id, ExposureChanged({ place: place.id, influence }));
    }
  }
}
