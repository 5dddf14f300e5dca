import { defineEvent, idOf, on, oneOf, signed, type Reducer } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';

export const FORMS = ['hasty', 'banked', 'permanent'] as const;
export const OUTCOMES = ['worked', 'failed', 'wasted'] as const;

export const CantripCast = defineEvent(
  'CantripCast',
  'A piece of folk magic worked, failed its check, or was wasted on one who could hold no more.',
  { target: idOf(Character), form: oneOf(FORMS), modifier: Type.Integer(), outcome: oneOf(OUTCOMES) },
  {
    shownTo: { owner: ['target', 'form', 'modifier', 'outcome'] },
    tell: ({ target, form, modifier, outcome }, words) =>
      `${words.subject} tried a ${form} cantrip of ${signed(modifier)} on ${words.name(Character, target)}, and it ${outcome === 'wasted' ? 'was wasted' : outcome}.`,
    tally: () => ({ cantripsCast: 1 }),
  },
);

export const LuckSacrificed = defineEvent(
  'LuckSacrificed',
  'The Luck score fell for good, to pay for a permanent hex.',
  { change: Type.Integer(), luck: Type.Integer() },
  {
    shownTo: { owner: ['change', 'luck'] },
    tell: ({ change, luck }, { subject }) => `${subject} gave up ${-change} Luck for good, leaving ${luck}.`,
  },
);

export const cantripReducers: Reducer<Character>[] = [
  on(CantripCast),
  on(LuckSacrificed, (giver: Character, { luck }) => ({ ...giver, luck })),
];
