import { defineCollection, facet, type Aggregate } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { spellReducers } from './events.js';
import { dcFor, energyFor, Spell, SpellDetails } from './spell.js';

export const spellAggregate: Aggregate<Spell> = {
  kind: Spell,
  audience: { readers: 'everyone' },
  alias: ({ name }) => name,
  reducers: spellReducers,
  // The book lists none.
  catalogue: new Map(),
  collection: defineCollection(Spell, {
    path: 'spells',
    schema: Type.Object({
      id: Type.String(),
      ...SpellDetails.properties,
      energy: Type.Integer(),
      dc: Type.Integer(),
    }),
    presentation: {
      summary: ['level'],
      columns: ['level', 'energy', 'dc'],
      marks: [['Summoning', 'plain', { summoning: true }]],
    },
    view: (spell) => ({ ...spell, energy: energyFor(spell.level), dc: dcFor(spell.level) }),
    facets: [facet.sortable('name'), facet.integer('level'), facet.filterable('summoning', 'boolean')],
  }),
};
