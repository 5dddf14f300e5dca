import { defineCollection, defineEvent, facet, startsWith, type Aggregate } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { ABILITIES } from '../characters/abilities.js';
import { BOOK_SPELLS } from './list/index.js';
import { Spell, SpellTerms } from './spell.js';

export const SpellDefined = defineEvent(
  'SpellDefined',
  'The world has a spell of its own.',
  { terms: SpellTerms },
  {
    shownTo: { everyone: ['terms'] },
    tell: ({ terms }) => `${terms.name} was added to the spells of level ${terms.level}.`,
  },
);

export const spellAggregate: Aggregate<Spell> = {
  kind: Spell,
  audience: { readers: 'everyone' },
  catalogue: BOOK_SPELLS,
  alias: ({ name }) => name,
  reducers: [startsWith(SpellDefined, (id, { terms }): Spell => ({ id, ...terms, listed: false }))],
  collection: defineCollection(Spell, {
    path: 'spells',
    schema: Type.Object({
      id: Type.String(),
      ...SpellTerms.properties,
      listed: Type.Boolean({ description: 'From the book’s list, and not this world’s own' }),
    }),
    view: (spell) => spell,
    facets: [facet.sortable('name'), facet.integer('level'), facet.filterable('save', ABILITIES)],
  }),
};
