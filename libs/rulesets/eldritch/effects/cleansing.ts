import { Refusal } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { abate, MOST_WITHIN } from '../places/cleansing/abatements.js';
import { dispel, sourceToDispel } from '../places/cleansing/dispelling.js';
import { Place } from '../places/place.js';
import { lastingRank } from '../places/zones.js';
import type { DeedOf } from '../spells/doing/deeds.js';
import type { Casting } from './casting.js';

/** A rite names its place. Any other working reaches the one where `centre` stands, if it has that power. */
export function abatePlace({ power }: DeedOf<'abate'>, centre: string, { plan, world }: Casting): boolean {
  const { residence } = world.get(Character, centre);
  const { place = residence?.place, zone = residence?.zone ?? 'core', subjects = [] } = plan;
  if (place === undefined) return false;
  const site = world.get(Place, place);
  const hasPower = lastingRank(site, zone, power) !== undefined || (site.smashed ?? []).length > 0;
  if (plan.place === undefined && !hasPower) return false;
  const within = plan.within ?? [...new Set([centre, ...subjects])].slice(0, MOST_WITHIN + 1);
  return abate(place, { against: power, means: 'spell', zone, within }, 1, world);
}

/** Ruling: one casting has one object, so a spell that is aimed at a creature leaves the place alone. */
export function cleansePlace(
  { sources }: DeedOf<'cleanse'>,
  centre: string,
  { plan, world }: Casting,
): boolean {
  const { place = world.get(Character, centre).residence?.place } = plan;
  if (place === undefined || plan.subjects) return false;
  const source = plan.source ?? sourceToDispel(world.get(Place, place), sources);
  if (source instanceof Refusal) return false;
  dispel(place, source, world);
  return true;
}
