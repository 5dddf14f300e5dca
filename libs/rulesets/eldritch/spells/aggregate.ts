import {
  defineCollection,
  facet,
  nullable,
  oneOf,
  startsWith,
  wordKey,
  type Aggregate,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { SHADES, SPELL_TYPES } from '../words/magic.js';
import { descriptionView, DescriptionView } from './descriptions/index.js';
import { SpellDefined } from './events.js';
import { SPELL_LIST } from './list/index.js';
import { shadeOf } from './shade.js';
import { isRitual, Spell } from './spell.js';

const SpellView = Type.Object({
  id: Type.String(),
  name: Type.String(),
  level: Type.Integer(),
  shade: oneOf(SHADES, { description: 'After any memorial rule' }),
  types: Type.Array(oneOf(SPELL_TYPES)),
  ritual: Type.Boolean({ description: 'Of level 7 to 9, and so no ceremony' }),
  reversible: Type.Boolean(),
  castingTime: nullable(Type.Object({ amount: Type.Integer(), unit: Type.String() }), {
    description: 'As a spell, where the book states one',
  }),
  limit: nullable(Type.Object({ uses: Type.Integer(), per: Type.String() }), {
    description: 'As a spell, where the book states one',
  }),
  listed: Type.Boolean({ description: 'From the book’s list, and not this world’s own' }),
  shadeLabelled: Type.Boolean({ description: 'The shade is model-labelled, not printed' }),
  labelledTypes: Type.Array(oneOf(SPELL_TYPES), { description: 'Those that are model-labelled' }),
  description: DescriptionView,
});

export const spellAggregate: Aggregate<Spell> = {
  kind: Spell,
  audience: { readers: 'everyone' },
  catalogue: new Map(
    SPELL_LIST.map((spell) => [wordKey(spell.name), { id: wordKey(spell.name), ...spell, listed: true }]),
  ),
  alias: ({ name }) => name,
  reducers: [
    startsWith(SpellDefined, (id, { name, level, shade, types }): Spell => ({
      id,
      name,
      level,
      shade,
      shadeLabelled: false,
      types,
      labelledTypes: [],
      reversible: false,
      castingTime: null,
      limit: null,
      listed: false,
    })),
  ],
  collection: defineCollection(Spell, {
    path: 'spells',
    schema: SpellView,
    view: (spell, rules) => ({
      ...spell,
      shade: shadeOf(spell, rules),
      description: descriptionView(spell),
      types: [...spell.types],
      labelledTypes: [...spell.labelledTypes],
      ritual: isRitual(spell),
    }),
    facets: [
      facet.sortable('name'),
      facet.integer('level'),
      {
        name: 'shade',
        of: (spell, rules) => shadeOf(spell, rules),
        filters: [{ name: 'shade', takes: SHADES }],
      },
      { name: 'types', of: ({ types }) => types, filters: [{ name: 'type', takes: SPELL_TYPES }] },
    ],
  }),
};
