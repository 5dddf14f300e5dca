import {
  after,
  because,
  counted,
  defineEvent,
  inWords,
  Modifier,
  on,
  oneOf,
  type Reaction,
  type RuleContext,
  type SentenceContext,
} from '@leyline/kernel/public';
import { withChanged, withEffect, withoutEffect } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { Behaviour, type Effect } from '../characters/effect.js';
import { spoken } from '../phrases.js';
import { CONDITION_KINDS } from '../words/conditions.js';
import { SAVES } from '../words/creatures.js';
import { centuryStep, Condition, effectFrom } from './condition.js';
import { NATURES } from './natures.js';

function tellGained({ condition }: { condition: Condition }, words: SentenceContext): string {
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
  { condition: Condition, behaviour: Type.Optional(Behaviour) },
  {
    shownTo: { owner: ['condition', 'behaviour', 'dice'] },
    tell: tellGained,
    tally: ({ condition }) => ({ conditionsGained: { [condition.kind]: 1 } }),
  },
);

const Ending = Type.Object({
  ending: oneOf(['expired', 'cured', 'broken', 'dropped', 'ended'], {
    description: 'One is broken by what befalls the character, dropped at retirement, and ended by EndEffect',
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
  absorbed: 'spent some of its protection',
  outlasted: 'did not throw it off',
  'took-hold': 'was past any common cure',
  preserved: 'was kept from decay',
  consumed: 'left no corpse to raise',
  renewed: 'was so anew',
  sated: 'indulged its craving',
} as const;
export type Change = keyof typeof CHANGES;

export const ConditionChanged = defineEvent(
  'ConditionChanged',
  'A condition goes on, as it now stands.',
  {
    condition: Condition,
    behaviour: Type.Optional(Behaviour),
    change: oneOf(['absorbed', 'outlasted', 'took-hold', 'preserved', 'consumed', 'renewed', 'sated']),
  },
  {
    shownTo: { owner: ['condition', 'behaviour', 'change', 'dice'] },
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

export const SaveThrown = defineEvent(
  'SaveThrown',
  'The character made a saving throw, or failed it.',
  {
    versus: oneOf(SAVES),
    needed: Type.Integer({ description: 'After every modifier' }),
    modifiers: Type.Array(Modifier, { description: 'Those of the occasion, besides the sheet’s own' }),
    roll: Type.Integer(),
    saved: Type.Boolean(),
  },
  {
    shownTo: { owner: ['versus', 'needed', 'modifiers', 'roll', 'saved'] },
    tell: ({ versus, needed, roll, saved }, { subject }) =>
      `${subject} ${saved ? 'made' : 'failed'} a save versus ${inWords(versus)}, rolling ${roll} against ${needed}.`,
  },
);

export const conditionReducers = [
  on(ConditionGained, (character: Character, gained) => withEffect(character, effectFrom(gained))),
  on(ConditionChanged, (character: Character, changed) => withChanged(character, effectFrom(changed))),
  on(ConditionEnded, (character: Character, { id }) => withoutEffect(character, id)),
  on(CenturyPassed, (character: Character, { id, nextRollAt: rollAt }) => {
    const effect = character.effects?.find(({ number }) => number === id);
    if (!effect?.waking) return character;
    const { percent, step } = effect.waking;
    const waking = { rollAt, percent: percent + step, step };
    return withChanged<Effect, Character>(character, { ...effect, waking, course: [centuryStep(rollAt)] });
  }),
  on(SaveThrown, (character: Character) => character),
];

/** Answers the end of any effect, however it came. */
export function afterEnding(
  react: (bearer: string, ended: Effect, world: RuleContext) => void,
): Reaction<Character> {
  return after(ConditionEnded, ({ before, data }, world) => {
    const ended = before.effects?.find(({ number }) => number === data.id);
    if (ended) react(before.id, ended, world);
  });
}
