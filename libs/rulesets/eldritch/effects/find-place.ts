import type { RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { raceTraits } from '../characters/races.js';
import { isWalking } from '../conditions/cures.js';
import { is } from '../conditions/effects.js';
import { PlaceRevealed } from '../places/events.js';
import { Place } from '../places/place.js';
import { RANKS } from '../places/power.js';
import { isAbsent, residesIn } from '../places/residents.js';
import type { DeedOf } from '../spells/doing/deeds.js';
import type { Casting } from './casting.js';
import { PlaceSought, UndeadSought, type Finding } from './events.js';
import { milesBetween, Site, sitesWithin } from './sites.js';

const COMPASS = ['north', 'northeast', 'east', 'southeast', 'south', 'southwest', 'west', 'northwest'];

function wayTo(there: Site | undefined, here: Site | undefined): Pick<Finding, 'miles' | 'direction'> {
  if (!here || !there) return { miles: null, direction: null };
  const miles = Math.round(milesBetween(here, there));
  const turns = Math.atan2(there.east - here.east, there.north - here.north) / (2 * Math.PI);
  return { miles, direction: miles === 0 ? null : (COMPASS.at(Math.round(turns * COMPASS.length)) ?? null) };
}

/** The seeker's own place and those within range of it, each with the way there. */
function placesAround(seeker: string, miles: number, { plan, world }: Casting) {
  const home = world.get(Character, seeker).residence?.place;
  const here = home === undefined ? undefined : world.find(Site, home);
  const mapped = () => (here ? sitesWithin(miles, here, world).map(({ id }) => id) : []);
  return [...(home === undefined ? [] : [home]), ...(plan.nearby ?? mapped())].map((place) => ({
    place,
    way: wayTo(world.find(Site, place), here),
    isHome: place === home,
  }));
}

/** Those with a sheet come first. If one is `sought`, no other counts. */
function undeadIn(place: string, seeker: string, sought: string | undefined, world: RuleContext): string[] {
  const sheets = world
    .tagged(Character, residesIn(place))
    .filter(({ id }) => id !== seeker && id === (sought ?? id))
    .filter((each) => (isAbsent(each) ? isWalking(each.id, world) : is(each, 'undead', world.rules)))
    .map((each) => (raceTraits(each, world.rules).includes('undead') && each.race) || 'undead');
  return sought === undefined && world.get(Place, place).undead ? [...sheets, 'undead'] : sheets;
}

/** It reveals no place. */
export function findUndead({ miles }: DeedOf<'find-undead'>, seeker: string, casting: Casting): boolean {
  const { subjects, tally, world } = casting;
  const [haunting = null] = placesAround(seeker, miles, casting)
    .sort((a, b) => Number(b.isHome) - Number(a.isHome) || (a.way.miles ?? miles) - (b.way.miles ?? miles))
    .flatMap(({ place, way }) =>
      undeadIn(place, seeker, subjects[0], world).map((creature) => ({ creature, ...way })),
    );
  world.record(Character, seeker, UndeadSought({ haunting }));
  tally.learned.haunting = haunting;
  return true;
}

/** Senses the most potent place in range, the nearest of equals, and reveals it. */
export function findPlace(
  { miles, source }: DeedOf<'find-place'>,
  seeker: string,
  casting: Casting,
): boolean {
  const { tally, world } = casting;
  const [best] = placesAround(seeker, miles, casting)
    .flatMap(({ place, way }) => {
      const { core } = world.get(Place, place);
      if (!core || (source ?? core.source) !== core.source) return [];
      return { found: { place, source: core.source, ...way }, potency: RANKS.indexOf(core.rank) };
    })
    .sort((a, b) => b.potency - a.potency || (a.found.miles ?? miles) - (b.found.miles ?? miles));
  const found = best?.found ?? null;
  if (found && world.get(Place, found.place).hidden) world.record(Place, found.place, PlaceRevealed({}));
  world.record(Character, seeker, PlaceSought({ found }));
  tally.learned.found = found;
  return true;
}
