import {
  defineCollection,
  facet,
  nullable,
  on,
  oneOf,
  pickFields,
  startsWith,
  type Aggregate,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { SHADES, SPELL_TYPES } from '../words/magic.js';
import { CATALOGUE, descriptionView, DescriptionView, doingOf } from './descriptions/index.js';
import { Doing, formIn } from './doing/doing.js';
import { CastingTime, UseLimit } from './doing/terms.js';
import { SpellDefined, SpellFacts, SpellUpdated } from './events.js';
import { shadeOf } from './shade.js';
import { FINDS_PLACES, findsPlaces, isReversible, isRitual, Spell } from './spell.js';

const SpellView = Type.Object({
  id: Type.String(),
  name: Type.String(),
  level: Type.Integer(),
  shade: oneOf(SHADES, { description: 'After any memorial rule' }),
  types: Type.Array(oneOf(SPELL_TYPES)),
  ritual: Type.Boolean({ description: 'Of level 7 to 9, and so no ceremony' }),
  reversible: Type.Boolean(),
  castingTime: nullable(CastingTime, { description: 'As a spell, where one is stated' }),
  limit: nullable(UseLimit, { description: 'As a spell, where one is stated' }),
  listed: Type.Boolean({ description: 'From the book’s list, and not this world’s own' }),
  shadeLabelled: Type.Boolean({
    description: 'The shade is not printed, but model-labelled: a language model assigned it',
  }),
  labelledTypes: Type.Array(oneOf(SPELL_TYPES), {
    description: 'Those that are model-labelled: a language model assigned them',
  }),
  description: DescriptionView,
  ...Doing.properties,
});

export const spellAggregate: Aggregate<Spell> = {
  kind: Spell,
  audience: { readers: 'everyone' },
  catalogue: CATALOGUE,
  catalogued: (spell) => ({ ...spell, listed: true }),
  alias: ({ name }) => name,
  reducers: [
    startsWith(SpellDefined, (id, defined): Spell => ({
      id,
      shadeLabelled: false,
      labelledTypes: [],
      listed: false,
      ...doingOf(id),
      ...pickFields(SpellFacts, defined),
    })),
    on(SpellUpdated, (spell: Spell, changes) => ({ ...spell, ...pickFields(SpellFacts, changes) })),
  ],
  tags: (spell) => (findsPlaces(spell) ? [FINDS_PLACES] : []),
  collection: defineCollection(Spell, {
    path: 'spells',
    schema: SpellView,
    presentation: {
      summary: ['level', 'shade'],
      columns: ['level', 'shade', 'types'],
      marks: [['Ritual', 'plain', { ritual: true }]],
    },
    view: (spell, rules) => ({
      ...spell,
      shade: shadeOf(spell, rules),
      description: descriptionView(spell),
      types: [...spell.types],
      labelledTypes: [...spell.labelledTypes],
      ritual: isRitual(spell),
      reversible: isReversible(spell),
      castingTime: formIn(spell).castingTime ?? null,
      limit: formIn(spell).limit ?? null,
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
