import { because, defineEvent, on, pickFields, startsWith } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { SpellTerms, type Spell } from './spell.js';

const SHOWN = [
  ...(['name', 'level', 'complexity', 'turns', 'energy', 'effect'] as const),
  ...(['battle', 'casterLevel', 'conCost', 'figures', 'save', 'effects', 'leftToJudge'] as const),
];

export const SpellDefined = defineEvent(
  'SpellDefined',
  'The world has a spell of its own.',
  {
    ...Type.Partial(SpellTerms).properties,
    ...Type.Pick(SpellTerms, ['name', 'level', 'complexity', 'turns', 'energy', 'effect']).properties,
  },
  {
    shownTo: { everyone: SHOWN },
    tell: ({ level, complexity }, { subject }) =>
      `${subject} became a spell of level ${level} and complexity ${complexity}.`,
  },
);

export const SpellUpdated = defineEvent(
  'SpellUpdated',
  'The Judge corrected the spell, which is now as stated.',
  { ...SpellTerms.properties, reason: Type.String() },
  {
    shownTo: { everyone: SHOWN },
    tell: ({ reason }, { subject }) => `The Judge corrected ${subject}${because(reason)}.`,
  },
);

/** What a spell is where the Judge says nothing. */
export const ORDINARY = { battle: false, casterLevel: 1, conCost: 0, figures: {}, save: false, effects: [] };

export const spellReducers = [
  startsWith(SpellDefined, (id, terms): Spell => ({
    id,
    ...ORDINARY,
    leftToJudge: terms.effect || null,
    ...pickFields(SpellTerms, terms),
  })),
  on(SpellUpdated, ({ id }: Spell, terms) => ({ id, ...pickFields(SpellTerms, terms) })),
];
