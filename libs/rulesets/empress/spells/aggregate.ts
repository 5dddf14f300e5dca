import {
  because,
  defineCollection,
  defineEvent,
  facet,
  on,
  shownWhole,
  startsWith,
  type Aggregate,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { ABILITIES } from '../abilities.js';
import { BOOK_SPELLS } from './list/index.js';
import { partLeftToJudge, Spell, SpellTerms } from './spell.js';
import { plainDeeds } from './terms.js';

const { effects, leftToJudge, ...measures } = SpellTerms.properties;

export const SpellDefined = defineEvent(
  'SpellDefined',
  'The world has a spell of its own.',
  {
    terms: shownWhole({
      ...measures,
      effects: Type.Optional(effects),
      leftToJudge: Type.Optional(leftToJudge),
    }),
  },
  {
    shownTo: { everyone: ['terms'] },
    tell: ({ terms }) => `${terms.name} was added to the spells of level ${terms.level}.`,
  },
);

export const SpellUpdated = defineEvent(
  'SpellUpdated',
  'The Judge corrected a spell of the world’s own. These are all its terms.',
  { terms: SpellTerms, reason: Type.String() },
  {
    shownTo: { everyone: ['terms'] },
    tell: ({ terms, reason }) => `The Judge revised ${terms.name}${because(reason)}.`,
  },
);

export const spellAggregate: Aggregate<Spell> = {
  kind: Spell,
  audience: { readers: 'everyone' },
  catalogue: BOOK_SPELLS,
  catalogued: (spell) => ({ ...spell, listed: true }),
  alias: ({ name }) => name,
  reducers: [
    startsWith(SpellDefined, (id, { terms }): Spell => ({
      id,
      ...terms,
      effects: terms.effects ?? plainDeeds(terms, terms.rolled.damage),
      leftToJudge: terms.leftToJudge ?? null,
      listed: false,
    })),
    on(SpellUpdated, (spell: Spell, { terms }) => ({ ...spell, ...terms })),
  ],
  collection: defineCollection(Spell, {
    path: 'spells',
    schema: Type.Object({
      id: Type.String(),
      ...SpellTerms.properties,
      listed: Type.Boolean({ description: 'From the book’s list, and not this world’s own' }),
    }),
    presentation: {
      summary: ['level'],
      columns: ['level', 'defaultPrice', 'save', 'aim'],
    },
    view: (spell) => ({ ...spell, leftToJudge: partLeftToJudge(spell) }),
    facets: [facet.sortable('name'), facet.integer('level'), facet.filterable('save', ABILITIES)],
  }),
};
