import { because, counted, defineEvent, on, oneOf, type Telling } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { spoken } from '../phrases.js';
import { Condition } from './condition.js';
import { CONDITION_KINDS, NATURES } from './natures.js';

function tellGained({ condition }: { condition: Condition }, words: Telling): string {
  const { kind, until, note, years, foes, subtable } = condition;
  const detail =
    note ??
    (years === undefined ? undefined : counted(years, 'year')) ??
    (foes && `${spoken(foes.creature)}: ${foes.count}`) ??
    (subtable && `a roll of ${subtable.roll}`);
  const end = until === null ? '' : ` until ${words.date(until)}`;
  return `${words.subject} was now ${NATURES[kind].told}${because(detail)}${end}.`;
}

export const ConditionGained = defineEvent(
  'ConditionGained',
  'Something lasting befell the character.',
  { condition: Condition },
  {
    shownTo: { owner: ['condition', 'dice'] },
    tell: tellGained,
    tally: ({ condition }) => ({ conditionsGained: { [condition.kind]: 1 } }),
  },
);

const Ending = Type.Object({
  ending: oneOf(['expired', 'cured', 'broken', 'dropped'], {
    description:
      'One is broken by what befalls the character, and dropped from a full sheet or at retirement',
  }),
  reason: Type.Optional(Type.String()),
});
export type Ending = Static<typeof Ending>;

export const ConditionEnded = defineEvent(
  'ConditionEnded',
  'A condition is over.',
  { id: Type.Integer(), kind: oneOf(CONDITION_KINDS), ...Ending.properties },
  {
    shownTo: { owner: ['id', 'kind', 'ending', 'dice'] },
    tell: ({ kind, reason }, { subject }) =>
      `${subject} was no longer ${NATURES[kind].told}${because(reason)}.`,
    tally: ({ kind }) => ({ conditionsEnded: { [kind]: 1 } }),
  },
);

const CHANGES = {
  absorbed: 'lost temporary hit points',
  outlasted: 'did not throw it off',
  'took-hold': 'was past any common cure',
  preserved: 'was kept from decay',
  consumed: 'left no corpse to raise',
} as const;

export const ConditionChanged = defineEvent(
  'ConditionChanged',
  'A condition goes on, as it now stands.',
  { condition: Condition, change: oneOf(['absorbed', 'outlasted', 'took-hold', 'preserved', 'consumed']) },
  {
    shownTo: { owner: ['condition', 'change', 'dice'] },
    tell: ({ condition, change }, { subject }) =>
      `${subject}, still ${NATURES[condition.kind].told}, ${CHANGES[change]}.`,
  },
);

export const CenturyPassed = defineEvent(
  'CenturyPassed',
  'A condition outlasted a century’s chance of ending.',
  { id: Type.Integer(), percent: Type.Integer(), roll: Type.Integer(), nextRollAt: Type.Integer() },
  {
    shownTo: { owner: ['id', 'percent', 'roll', 'nextRollAt'] },
    tell: ({ percent, roll }, { subject }) =>
      `Another century did not release ${subject}, on a roll of ${roll} against ${percent}%.`,
  },
);

export function withCondition(character: Character, { condition }: { condition: Condition }): Character {
  return { ...character, conditions: [...(character.conditions ?? []), condition] };
}

export const conditionReducers = [
  on(ConditionGained, withCondition),
  on(ConditionEnded, (character: Character, { id }) => ({
    ...character,
    conditions: (character.conditions ?? []).filter((condition) => condition.id !== id),
  })),
  on(ConditionChanged, (character: Character, { condition }) => ({
    ...character,
    conditions: (character.conditions ?? []).map((held) => (held.id === condition.id ? condition : held)),
  })),
  on(CenturyPassed, (character: Character, { id, nextRollAt }) => ({
    ...character,
    conditions: (character.conditions ?? []).map((condition) => {
      const { waking } = condition;
      if (condition.id !== id || !waking) return condition;
      return {
        ...condition,
        waking: { ...waking, rollAt: nextRollAt, percent: waking.percent + waking.step },
      };
    }),
  })),
];
