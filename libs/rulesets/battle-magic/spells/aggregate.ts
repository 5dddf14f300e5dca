import { defineCollection, facet, startsWith, type Aggregate } from '@leyline/kernel';
import { BATTLE_SPELLS } from './battle-spells.js';
import { SpellDefined } from './define-spell.js';
import { Spell, SpellView } from './spell.js';

export const spellAggregate: Aggregate<Spell> = {
  kind: Spell,
  audience: { readers: 'everyone' },
  catalogue: new Map(BATTLE_SPELLS.map((spell) => [spell.id, spell])),
  alias: ({ name }) => name,
  reducers: [
    startsWith(SpellDefined, (id, { name, level, complexity, turns, energy, effect }): Spell => ({
      id,
      name,
      battle: false,
      level,
      complexity,
      casterLevel: 1,
      conCost: 0,
      turns,
      energy,
      effect,
      figures: {},
    })),
  ],
  collection: defineCollection(Spell, {
    path: 'spells',
    schema: SpellView,
    view: (spell) => spell,
    facets: [
      facet.sortable('name'),
      facet.integer('level'),
      facet.integer('complexity'),
      facet.filterable('battle', 'boolean'),
    ],
  }),
};
