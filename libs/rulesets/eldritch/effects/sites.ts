import {
  defineCommand,
  defineEvent,
  field,
  idOf,
  kind,
  on,
  quantity,
  required,
  withFields,
  type Aggregate,
  type Entity,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { fromBlank } from '../from-blank.js';
import { Place } from '../places/place.js';

const FARTHEST = 100_000;

/** The side of the squares by which sites are looked up, so that a search reads only those around it. */
const SQUARE = 12;

/** Where a place lies, in miles from any origin. It has the place's id. */
export interface Site extends Entity {
  readonly east: number;
  readonly north: number;
}

export const Site = kind<Site>('site');

const Location = Type.Object({ place: idOf(Place), east: quantity('miles'), north: quantity('miles') });

const PlaceLocated = defineEvent('PlaceLocated', 'The Judge put a place on the map.', Location.properties, {
  tell: ({ place, east, north }, words) =>
    `${words.name(Place, place)} was put on the map, at ${east} miles east and ${north} north.`,
});

const squareOf = (miles: number) => Math.floor(miles / SQUARE);

export const siteAggregate: Aggregate<Site> = {
  kind: Site,
  audience: { readers: 'judge' },
  reducers: fromBlank(
    (id): Site => ({ id, east: 0, north: 0 }),
    [on(PlaceLocated, ({ id }: Site, { east, north }) => ({ id, east, north }))],
  ),
  tags: ({ east, north }) => [`square/${squareOf(east)}/${squareOf(north)}`],
};

export function milesBetween(one: Site, other: Site): number {
  return Math.hypot(other.east - one.east, other.north - one.north);
}

export function sitesWithin(miles: number, centre: Site, world: RuleContext): Site[] {
  const sites: Site[] = [];
  for (let x = squareOf(centre.east - miles); x <= squareOf(centre.east + miles); x++) {
    for (let y = squareOf(centre.north - miles); y <= squareOf(centre.north + miles); y++) {
      sites.push(...world.tagged(Site, `square/${x}/${y}`));
    }
  }
  return sites.filter((site) => milesBetween(centre, site) <= miles);
}

class LocatePlace extends withFields({
  place: field.ref(Place),
  east: required(field.integer(-FARTHEST, FARTHEST, 'miles'), 'Miles from an origin of the Judge’s choice'),
  north: field.integer(-FARTHEST, FARTHEST, 'miles'),
}) {}

export const locatePlace = defineCommand({
  name: 'LocatePlace',
  summary: 'Puts a place on the Judge’s map, where Find Place of Power can sense it.',
  presentation: {
    title: 'Locate a place',
    topic: 'Places',
    keywords: 'map coordinates miles',
    use: 'seldom',
    headlines: [['The place is located', 'plain']],
  },
  role: 'judge',
  body: LocatePlace,
  result: Location,
  decide({ place, east, north }, world) {
    world.record(Site, place, PlaceLocated({ place, east, north }));
    return { place, east, north };
  },
});
