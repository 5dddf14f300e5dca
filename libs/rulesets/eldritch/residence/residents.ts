import type { Reaction, RuleContext, Timer } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { changeCorruption } from '../corruption/corruption.js';
import { reviewIncursions } from '../places/hauntings/incursions.js';
import { Place } from '../places/place.js';
import { isAbsent, residesIn } from '../places/residents.js';
import { ExposureChanged, ResidenceEnded } from './events.js';
import { nextPointAt, pointsFrom, swayOver } from './exposure.js';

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

export function moveOut(id: string, world: RuleContext): void {
  const { residence } = world.get(Character, id);
  if (residence) world.record(Character, id, ResidenceEnded({ place: residence.place }));
}

/** A place that a resident leaves, or dies in, may now stand empty. */
export const vacating: Reaction<Character> = {
  react({ before, after }, world) {
    if (before.residence && !isAbsent(before) && (!after.residence || isAbsent(after)))
      reviewIncursions(before.residence.place, world);
  },
};

/** Each resident keeps a copy of the place's sway, so that a point falls due without reading the place. */
export function exposeResidents(place: Place, world: RuleContext): void {
  for (const { id, residence, exposure } of world.affected(Character, residesIn(place.id))) {
    const influence = residence && swayOver(id, place, residence.zone, world.rules);
    if (influence?.of !== exposure.influence?.of || influence?.period !== exposure.influence?.period)
      world.record(Character, id, ExposureChanged({ place: place.id, influence }));
  }
}

export const exposingResidents: Reaction<Place> = {
  react({ before, after }, world) {
    const isAbated = [before, after].some(({ abatements }) => abatements?.length);
    if (isAbated || before.core !== after.core || before.fringe !== after.fringe)
      exposeResidents(world.get(Place, after.id), world);
  },
};
