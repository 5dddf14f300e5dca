import { defineCollection, defineEvent, startsWith, type Aggregate } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { ABILITIES } from '../characters/abilities.js';
import { BOOK_SPELLS } from './list/index.js';
import { Spell, SpellTerms } from './spell.js';

export const SpellDefined = defineEvent(
  'SpellDefined',
  'The world has a spell of its own.',
  { terms: SpellTerms },
  { tell: ({ terms }) => `${terms.name} was added to the spells of level ${terms.level}.` },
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
    facets: [
      { name: 'name', of: ({ name }) => name, sortable: true },
      {
        name: 'level',
        of: ({ level }) => level,
        sortable: true,
        filters: [{ name: 'level', takes: 'integer' }],
      },
      { name: 'save', of: ({ save }) => save, filters: [{ name: 'save', takes: ABILITIES }] },
    ],
  }),
};
