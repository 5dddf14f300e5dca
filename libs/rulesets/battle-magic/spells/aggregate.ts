import { defineCollection, facet, type Aggregate } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { BATTLE_SPELLS } from './battle-spells.js';
import { spellReducers } from './events.js';
import { Spell, SpellTerms } from './spell.js';

export const spellAggregate: Aggregate<Spell> = {
  kind: Spell,
  audience: { readers: 'everyone' },
  catalogue: new Map(BATTLE_SPELLS.map((spell) => [spell.id, spell])),
  alias: ({ name }) => name,
  reducers: spellReducers,
  collection: defineCollection(Spell, {
    path: 'spells',
    schema: Type.Object({ id: Type.String(), ...SpellTerms.properties }),
    presentation: {
      summary: ['level'],
      columns: ['level', 'complexity', 'conCost', 'energy'],
      marks: [['Battle spell', 'plain', { battle: true }]],
    },
    view: (spell) => spell,
    facets: [
      facet.sortable('name'),
      facet.integer('level'),
      facet.integer('complexity'),
      facet.filterable('battle', 'boolean'),
    ],
  }),
};
