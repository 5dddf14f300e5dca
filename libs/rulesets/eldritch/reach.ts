import { streamOf, type ForecastContext } from '@leyline/kernel/public';
import { Character } from './characters/character.js';
import { heldBy, isItem } from './holdings/state.js';
import { Madness } from './madness/events.js';
import { holdsBodyOf } from './places/hauntings/bodies.js';
import { Place } from './places/place.js';
import { residesIn } from './places/residents.js';
import { FINDS_PLACES, findsPlaces, Spell } from './spells/spell.js';

// What can change a character or a place with no command sent. A forecast follows these, and nothing else.

const darkens = (place: string) => `darkens/${place}`;

/** A darkness lifts with its effect, wherever the bearer has gone since. */
export function darknessTags({ effects }: Character): string[] {
  if (!effects?.some(({ darkness }) => darkness)) return [];
  return [...new Set(effects.flatMap(({ darkness }) => darkness?.place ?? []))].map(darkens);
}

export function changersOfCharacter(character: Character, world: ForecastContext): string[] {
  const { id, residence, attunement, effects = [] } = character;
  const places = [
    residence?.place,
    attunement?.place,
    ...world.tagged(Place, holdsBodyOf(id)).map((place) => place.id),
  ];
  const others = [
    ...effects.flatMap(({ swap, sustainedBy, sustains = [], carriedBy, carries = [] }) => [
      swap?.with,
      sustainedBy,
      ...sustains,
      carriedBy,
      ...carries.map(({ bearer }) => bearer),
    ]),
    ...heldBy(character, isItem).map(({ trinket }) => trinket?.maker),
  ];
  return [
    streamOf(Madness, id),
    ...places.flatMap((place) => (place ? streamOf(Place, place) : [])),
    ...others.flatMap((other) => (other ? streamOf(Character, other) : [])),
  ];
}

function searchesUnderWay(world: ForecastContext): string[] {
  const spells = [...world.catalogue(Spell).filter(findsPlaces), ...world.tagged(Spell, FINDS_PLACES)];
  return world.activitiesNaming(
    Spell,
    spells.map(({ id }) => id),
  );
}

/** A resident changes a place by dying, reviving or botching a spell in it. Neither corruption nor madness kills. */
export function changersOfPlace(
  { id, hidden, corpses = [], risen = [] }: Place,
  world: ForecastContext,
): string[] {
  const residents = world.tagged(Character, residesIn(id));
  const afflicted = residents.filter(({ effects }) => effects?.some(({ cause }) => cause !== 'madness'));
  const characters = [
    ...[...afflicted, ...world.tagged(Character, darkens(id))].map((character) => character.id),
    ...corpses.flatMap(({ character }) => character ?? []),
    ...risen,
  ];
  return [
    ...characters.map((character) => streamOf(Character, character)),
    ...world.activitiesNaming(
      Character,
      residents.map((resident) => resident.id),
    ),
    ...(hidden ? searchesUnderWay(world) : []),
  ];
}
