import {
  because,
  defineCollection,
  defineEvent,
  facet,
  on,
  startsWith,
  type Aggregate,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { CATALOGUE } from './catalogue.js';
import { leftToJudgeIn, Spell, SPELL_LISTS, SpellFacts, Terms, UNDESCRIBED } from './spell.js';

const SHOWN = [
  'name',
  'levels',
  'level',
  'needsResearch',
  'effects',
  'leftToJudge',
  'save',
  'mostTargets',
  'hitDice',
  'harmless',
  'affects',
] as const;

export const SpellDefined = defineEvent(
  'SpellDefined',
  'The world has a spell of its own.',
  { ...SpellFacts.properties, ...Type.Partial(Terms).properties },
  {
    shownTo: { everyone: SHOWN },
    tell: ({ name, level }) => `${name}, a spell of level ${level}, was added to the world.`,
  },
);

export const SpellUpdated = defineEvent(
  'SpellUpdated',
  'The Judge corrected these parts of a spell of the world’s own.',
  { ...Type.Partial(SpellFacts).properties, ...Type.Partial(Terms).properties, reason: Type.String() },
  {
    shownTo: { everyone: SHOWN },
    tell: ({ reason }, { subject }) => `The Judge corrected ${subject}${because(reason)}.`,
  },
);

export const spellAggregate: Aggregate<Spell> = {
  kind: Spell,
  audience: { readers: 'everyone' },
  catalogue: CATALOGUE,
  catalogued: (spell) => ({ ...spell, listed: true }),
  alias: ({ name }) => name,
  reducers: [
    startsWith(SpellDefined, (id, facts): Spell => ({ id, ...UNDESCRIBED, ...facts, listed: false })),
    on(SpellUpdated, (spell: Spell, { reason, ...changes }) => ({ ...spell, ...changes })),
  ],
  collection: defineCollection(Spell, {
    path: 'spells',
    schema: Type.Object({
      id: Type.String(),
      ...SpellFacts.properties,
      ...Terms.properties,
      listed: Type.Boolean({ description: 'From the d20 lists, and not this world’s own' }),
    }),
    presentation: {
      summary: ['level'],
      columns: ['level', 'affects', 'save'],
      marks: [['Undiscovered', 'plain', { needsResearch: true }]],
    },
    view: (spell) => ({ ...spell, leftToJudge: leftToJudgeIn(spell) }),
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
