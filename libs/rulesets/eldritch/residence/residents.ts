import type { Scene, Timer } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { changeCorruption } from '../corruption/corruption.js';
import { Place } from '../places/place.js';
import { effectsOf, type PowerEffects } from '../places/power.js';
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

export function powerAround({ residence }: Character, world: Scene): PowerEffects | null {
  const power = residence && world.get(Place, residence.place)[residence.zone];
  return power && effectsOf(power, world.rules);
}

export function moveOut(id: string, world: Scene): void {
  const { residence } = world.get(Character, id);
  if (residence) world.record(Character, id, ResidenceEnded({ place: residence.place }));
}

/** Each resident keeps a copy of the place's influence, so that a point falls due without reading the place. */
export function exposeResidents(place: Place, world: Scene): void {
  const influences = {
    core: influenceOf(place.core, world.rules),
    fringe: influenceOf(place.fringe, world.rules),
  };
  for (const { id, residence, exposure } of world.tagged(Character, residesIn(place.id))) {
    const influence = residence && influences[residence.zone];
    if (influence?.of !== exposure.influence?.of || influence?.period !== exposure.influence?.period) {
      world.record(Character, id, ExposureChanged({ place: place.id, influence }));
    }
  }
}
