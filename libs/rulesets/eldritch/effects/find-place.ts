import { Character } from '../characters/character.js';
import { PlaceRevealed } from '../places/events.js';
import { Place } from '../places/place.js';
import { RANKS } from '../places/power.js';
import type { DeedOf } from '../spells/doing/deeds.js';
import type { Casting } from './casting.js';
import { PlaceSought, type Finding } from './events.js';
import { milesBetween, Site, sitesWithin } from './sites.js';

const COMPASS = ['north', 'northeast', 'east', 'southeast', 'south', 'southwest', 'west', 'northwest'];

function wayTo(there: Site | undefined, here: Site | undefined): Pick<Finding, 'miles' | 'direction'> {
  if (!here || !there) return { miles: null, direction: null };
  const miles = Math.round(milesBetween(here, there));
  const turns = Math.atan2(there.east - here.east, there.north - here.north) / (2 * Math.PI);
  return { miles, direction: miles === 0 ? null : (COMPASS.at(Math.round(turns * COMPASS.length)) ?? null) };
}

/** Senses the most potent place in range, the nearest of equals, and reveals it. */
export function findPlace(
  { miles, source }: DeedOf<'find-place'>,
  seeker: string,
  casting: Casting,
): boolean {
  const { plan, tally, world } = casting;
  const home = world.get(Character, seeker).residence?.place;
  const here = home === undefined ? undefined : world.find(Site, home);
  const mapped = () => (here ? sitesWithin(miles, here, world).map(({ id }) => id) : []);
  const [best] = [...(home === undefined ? [] : [home]), ...(plan.nearby ?? mapped())]
    .flatMap((place) => {
      const { core } = world.get(Place, place);
      if (!core || (source ?? core.source) !== core.source) return [];
      const found = { place, source: core.source, ...wayTo(world.find(Site, place), here) };
      return { found, potency: RANKS.indexOf(core.rank) };
    })
    .sort((a, b) => b.potency - a.potency || (a.found.miles ?? miles) - (b.found.miles ?? miles));
  const found = best?.found ?? null;
  if (found && world.get(Place, found.place).hidden) world.record(Place, found.place, PlaceRevealed({}));
  world.record(Character, seeker, PlaceSought({ found }));
  tally.learned.found = found;
  return true;
}
