import {
  closedObject,
  counted,
  defineEvent,
  defineTable,
  defineTimedCommand,
  field,
  idOf,
  integerBetween,
  MINUTE,
  on,
  oneRowEach,
  quantity,
  range,
  refuse,
  required,
  rowWhere,
  sameName,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { BOOK } from '../book.js';
import { makeThrow, throwOdds, type Trial } from '../effects/throws.js';
import { Character, MOST_COORDINATES } from '../sheet/character.js';
import type { DeedOf } from '../spells/deeds.js';
import { Spell } from '../spells/spell.js';
import type { Casting } from './aim.js';
import { lay } from './lay.js';
import type { DeedRule } from './rule.js';

const READING_TAKES = 10 * MINUTE;
const BY_DESCRIPTION: Trial = { ability: 'mind', dc: 15 };
const ASTRAY_DIE = 6;

const Phrase = Type.String({ minLength: 1, maxLength: 200 });

export const STRAY_GATES = defineTable({
  id: 'stray-gates',
  provenance: 'printed',
  source: `${BOOK}, Teleportation gate`,
  row: closedObject({
    roll: integerBetween(1, ASTRAY_DIE),
    place: Phrase,
    milesDie: Type.Optional(integerBetween(1, 100)),
    variants: Type.Optional(Type.Array(Phrase, { minItems: 1, maxItems: 100 })),
  }),
  rows: [
    { roll: 1, place: 'a spot near the goal', milesDie: 12 },
    { roll: 2, place: 'another planet' },
    { roll: 3, place: 'the goal, 200 years hence' },
    { roll: 4, place: 'the goal, 10 million years ago' },
    { roll: 5, place: 'danger', variants: ['a mile up', 'the ocean', 'the lower mantle', 'space'] },
    { roll: 6, place: 'the same spot in another timeline' },
  ],
  fault: oneRowEach('roll', range(1, ASTRAY_DIE), 'a roll of'),
});

function hasReading({ coordinates }: Character, place: string): boolean {
  return coordinates.some((known) => sameName(known, place));
}

function goesByDescription({ caster, choices: { destination } }: Casting, world: RuleContext): boolean {
  return destination !== undefined && !hasReading(world.get(Character, caster), destination);
}

function strayPlace(caster: string, world: RuleContext): string {
  const face = world.roll(Character, caster, 'astray', ASTRAY_DIE);
  const { place, milesDie, variants } = rowWhere(world.rules.table(STRAY_GATES), ({ roll }) => roll === face);
  const detail = (sides: number) => world.roll(Character, caster, 'astrayDetail', sides);
  if (milesDie) return `${place}: ${counted(detail(milesDie), 'mile')} off`;
  return variants ? `${place}: ${variants[detail(variants.length) - 1] ?? ''}` : place;
}

export const GATE: DeedRule<DeedOf<'gate'>> = {
  takes: () => ['destination'],
  chance: (_, casting, world) =>
    goesByDescription(casting, world)
      ? throwOdds(world.get(Character, casting.caster), BY_DESCRIPTION).success
      : undefined,
  find(_, casting, world) {
    const strays =
      goesByDescription(casting, world) && !makeThrow(casting.caster, 'gate', BY_DESCRIPTION, world).passed;
    return strays ? { astray: strayPlace(casting.caster, world) } : {};
  },
  apply: (_, { character }, worked, world) =>
    lay(character, {}, worked, world, { note: worked.astray ?? worked.choices.destination }),
};

const ReadingTaken = defineEvent(
  'ReadingTaken',
  'The magician has the coordinates of a place.',
  { place: Type.String() },
  {
    shownTo: { owner: ['place'] },
    tell: ({ place }, { subject }) => `${subject} took the coordinates of ${place}.`,
  },
);

export const readingReducer = on(ReadingTaken, (magician: Character, { place }) => ({
  ...magician,
  coordinates: [...magician.coordinates, place].slice(-MOST_COORDINATES),
}));

class TakeReading extends withFields({
  character: field.actor,
  place: required(field.name, 'A name for where the character stands'),
}) {}

export const takeReading = defineTimedCommand({
  name: 'TakeReading',
  summary:
    'Spends ten minutes on the coordinates of a place, so that a Teleportation gate finds it without fail.',
  presentation: {
    title: 'Take a reading',
    topic: 'Casting',
    keywords: 'coordinates teleport gate',
    use: 'seldom',
    headlines: [['The reading is taken', 'good']],
    leads: ['coordinates'],
  },
  role: 'player',
  body: TakeReading,
  doing: 'taking coordinates',
  plan: Type.Object({ character: idOf(Character), place: Type.String() }),
  result: Type.Object({ coordinates: Type.Array(Type.String()), duration: quantity('span') }),
  begin({ character, place }, world) {
    const { name, spells, coordinates } = world.get(Character, character);
    if (!spells.some((id) => world.get(Spell, id).effects.some(({ kind }) => kind === 'gate'))) {
      return refuse(
        'not-in-repertoire',
        `${name} knows no spell that takes coordinates. Study Teleportation gate first.`,
      );
    }
    if (coordinates.length >= MOST_COORDINATES) {
      return refuse(
        'limit-reached',
        `${name} has ${MOST_COORDINATES} coordinates. The Judge can strike some on the sheet.`,
      ).pointingTo('UpdateCharacter');
    }
    return { participants: [character], duration: READING_TAKES, plan: { character, place } };
  },
  resolve({ character, place }, world) {
    if (!hasReading(world.get(Character, character), place))
      world.record(Character, character, ReadingTaken({ place }));
    return { coordinates: world.get(Character, character).coordinates, duration: READING_TAKES };
  },
});
