import { defineCollection, startsWith, type Aggregate } from '@leyline/kernel';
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
      { name: 'name', of: ({ name }) => name, sortable: true },
      {
        name: 'level',
        of: ({ level }) => level,
        sortable: true,
        filters: [{ name: 'level', takes: 'integer' }],
      },
      {
        name: 'complexity',
        of: ({ complexity }) => complexity,
        sortable: true,
        filters: [{ name: 'complexity', takes: 'integer' }],
      },
      { name: 'battle', of: ({ battle }) => battle, filters: [{ name: 'battle', takes: 'boolean' }] },
    ],
  }),
};
