import { defineCollection, defineEvent, facet, startsWith, type Aggregate } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { CATALOGUE } from './catalogue.js';
import { Spell, SPELL_LISTS, SpellFacts } from './spell.js';

export const SpellDefined = defineEvent(
  'SpellDefined',
  'The world has a spell of its own.',
  SpellFacts.properties,
  {
    shownTo: { everyone: ['name', 'levels', 'level', 'needsResearch'] },
    tell: ({ name, level }) => `${name}, a spell of level ${level}, was added to the world.`,
  },
);

export const spellAggregate: Aggregate<Spell> = {
  kind: Spell,
  audience: { readers: 'everyone' },
  catalogue: CATALOGUE,
  alias: ({ name }) => name,
  reducers: [startsWith(SpellDefined, (id, facts): Spell => ({ id, ...facts, listed: false }))],
  collection: defineCollection(Spell, {
    path: 'spells',
    schema: Type.Object({
      id: Type.String(),
      ...SpellFacts.properties,
      listed: Type.Boolean({ description: 'From the d20 lists, and not this world’s own' }),
    }),
    view: (spell) => spell,
    facets: [
      facet.sortable('name'),
      facet.integer('level'),
      {
        name: 'lists',
        of: ({ levels }) => SPELL_LISTS.filter((list) => levels[list] !== null),
        filters: [{ name: 'list', takes: SPELL_LISTS }],
      },
    ],
  }),
};
