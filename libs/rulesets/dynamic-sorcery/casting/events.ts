import {
  defineEvent,
  hinted,
  idOf,
  inWords,
  Modifier,
  nullable,
  on,
  oneOf,
  quantity,
  term,
  type Reducer,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Subjects } from '../magic/magic.js';
import type { Character } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { WILD_EFFECTS } from './failure-table.js';
import { METHODS } from './plan.js';

export const Attempted = Type.Object({
  outcome: oneOf(['success', 'failure', 'balked'], {
    description: 'A shaken caster who fails a Will save balks',
  }),
  spell: idOf(Spell),
  method: oneOf(METHODS),
  dc: Type.Integer(),
  energy: Type.Integer(),
  modifiers: Type.Array(Modifier),
  roll: nullable(Type.Integer(), { description: 'The die, or the 10 or 20 that was taken' }),
  total: nullable(Type.Integer()),
  effectLevel: hinted(Type.Integer({ description: 'The casting level, which sets the spell’s variables' }), {
    title: 'Level of effect',
  }),
  duration: quantity('span'),
});
export type Attempted = Static<typeof Attempted>;

export const SpellAttempted = defineEvent(
  'SpellAttempted',
  'The character tried to cast a spell, by any method.',
  { ...Attempted.properties, subjects: Subjects },
  {
    shownTo: {
      owner: [
        'outcome',
        'spell',
        'method',
        'dc',
        'energy',
        'modifiers',
        'roll',
        'total',
        'effectLevel',
        'duration',
        'subjects',
      ],
    },
    tell: ({ outcome, spell, method, dc, total }, words) =>
      total === null
        ? `${words.subject} was too shaken to cast ${words.name(Spell, spell)}.`
        : `${words.subject} ${outcome === 'success' ? 'cast' : 'failed to cast'} ${words.name(Spell, spell)} (${inWords(method)}), with ${total} against DC ${dc}.`,
    tally: () => ({ spellsAttempted: 1 }),
  },
);

export const Failure = Type.Object({
  band: term({ description: 'By how much the check failed, such as `6-10`; or `natural-1`' }),
  saved: nullable(Type.Boolean()),
  drain: Type.Integer(),
  effect: oneOf(WILD_EFFECTS, { description: 'What the magic does instead, for the Judge to describe' }),
});
export type Failure = Static<typeof Failure>;

export const CastingBackfired = defineEvent(
  'CastingBackfired',
  'What a failed check costs. Each cost follows as an event.',
  Failure.properties,
  {
    shownTo: { owner: ['band', 'saved', 'drain', 'effect'] },
    tell: ({ drain, effect }, { subject }) =>
      `The spell of ${subject} ${effect === 'none' ? 'fizzled' : `went wild with a ${effect.replace('-', ' ')} effect`}, for a drain of ${drain}.`,
  },
);

export const castingReducers: Reducer<Character>[] = [on(SpellAttempted), on(CastingBackfired)];
