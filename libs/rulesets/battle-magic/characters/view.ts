import { defineCollection, facet, nullable, oneOf, Participation } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { titleAt, TITLES } from '../casting/complexity.js';
import { Affliction, Attack } from '../corruption/affliction.js';
import { Effect } from '../effects/effect.js';
import { Abilities } from './abilities.js';
import {
  abilitiesOf,
  Character,
  Condition,
  CONDITIONS,
  fateOf,
  FATES,
  LostSpell,
  Sheet,
} from './character.js';

const CharacterView = Type.Object({
  id: Type.String(),
  ...Sheet.properties,
  title: oneOf(TITLES, { description: 'The row of the complexity table' }),
  abilities: Abilities,
  conSpent: Type.Integer({ description: 'The points that have yet to return' }),
  conRecoversAt: nullable(Type.Integer()),
  damage: Type.Integer(),
  fate: oneOf(FATES),
  conditions: Type.Array(Condition),
  lostSpells: Type.Array(LostSpell),
  effects: Type.Array(Effect),
  corruptions: Type.Array(Affliction),
  body: Type.Object(
    { pounds: Type.Integer(), inches: Type.Integer(), speed: Type.Integer(), attacks: Type.Array(Attack) },
    { description: 'What corruption has added to weight, height, speed and attacks' },
  ),
  activity: nullable(Participation),
  retired: Type.Boolean(),
});

export const characterCollection = defineCollection(Character, {
  path: 'characters',
  schema: CharacterView,
  view(character, rules) {
    const { scores, diedAt, castings, ...shown } = character;
    const marks = character.corruptions.map((each) => each.marks);
    const total = (measure: 'pounds' | 'inches' | 'speed') =>
      marks.reduce((sum, each) => sum + (each[measure] ?? 0), 0);
    return {
      ...shown,
      title: titleAt(character.level, rules),
      abilities: abilitiesOf(character),
      fate: fateOf(character),
      body: {
        pounds: total('pounds'),
        inches: total('inches'),
        speed: total('speed'),
        attacks: marks.flatMap(({ attack }) => attack ?? []),
      },
    };
  },
  facets: [
    facet.sortable('name'),
    facet.sortable('level'),
    { name: 'con', of: (character) => abilitiesOf(character).con, sortable: true },
    {
      name: 'title',
      of: ({ level }, rules) => titleAt(level, rules),
      filters: [{ name: 'title', takes: TITLES }],
    },
    { name: 'fate', of: fateOf, filters: [{ name: 'fate', takes: FATES }] },
    {
      name: 'conditions',
      of: ({ conditions }) => conditions.map(({ condition }) => condition),
      filters: [{ name: 'condition', takes: CONDITIONS }],
    },
    {
      name: 'corruptions',
      of: ({ corruptions }) => corruptions.length,
      sortable: true,
      filters: [{ name: 'minCorruptions', match: 'at-least', takes: 'integer' }],
    },
    facet.filterable('retired', 'boolean'),
  ],
});
