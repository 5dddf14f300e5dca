import { because, defineEvent, on, pickFields, startsWith } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { SpellDetails, type Spell } from './spell.js';

const SOME_DETAILS = Type.Partial(SpellDetails).properties;
const SHOWN = [
  ...(['name', 'level', 'summoning', 'componentsDc'] as const),
  ...(['effects', 'leftToJudge', 'save', 'saveDc', 'mostSubjects'] as const),
];

export const SpellDefined = defineEvent(
  'SpellDefined',
  'The world has a new spell.',
  { ...SOME_DETAILS, ...Type.Pick(SpellDetails, ['name', 'level', 'summoning', 'componentsDc']).properties },
  {
    shownTo: { everyone: SHOWN },
    tell: ({ level }, { subject }) => `${subject} became a spell of level ${level}.`,
  },
);

export const SpellUpdated = defineEvent(
  'SpellUpdated',
  'The Judge corrected these parts of the spell.',
  { ...SOME_DETAILS, reason: Type.String() },
  {
    shownTo: { everyone: SHOWN },
    tell: ({ reason }, { subject }) => `The Judge corrected ${subject}${because(reason)}.`,
  },
);

export const spellReducers = [
  startsWith(SpellDefined, (id, details): Spell => ({
    id,
    effects: [],
    leftToJudge: null,
    save: null,
    saveDc: null,
    mostSubjects: null,
    ...pickFields(SpellDetails, details),
  })),
  on(SpellUpdated, (spell: Spell, changes) => ({ ...spell, ...pickFields(SpellDetails, changes) })),
];
