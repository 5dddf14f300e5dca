import { defineEvent, on, oneOf } from '@leyline/kernel/public';
import { laidReducers, shifts, withEffect, withoutEffect } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { ConditionView, type Borne, type Character } from '../sheet/character.js';
import { BASICS } from '../spells/spell.js';
import { TEXTS_CONDITIONS, type TextsCondition } from '../vocabulary.js';

const TOLD: Record<TextsCondition, readonly [began: string, ended: string]> = {
  dead: ['died', 'lived again'],
  'needs-treatment': ['was struck down, past waking without treatment', 'needed treatment no longer'],
  unconscious: ['fell unconscious', 'had the health to wake'],
  'knocked-out': ['was knocked out', 'came round'],
  stunned: ['was stunned', 'was stunned no longer'],
  shaken: ['was shaken', 'was steady again'],
  addled: ['lost some Intelligence', 'regained the lost Intelligence'],
};

const which = {
  condition: oneOf(TEXTS_CONDITIONS),
  number: Type.Optional(Type.Integer({ description: 'Of one that stands beside others of its kind' })),
};

export const ConditionBegan = defineEvent(
  'ConditionBegan',
  'A condition took hold. Without a number, it takes the place of any of its kind.',
  { ...ConditionView.properties, ...which },
  {
    shownTo: { owner: ['condition', 'number', 'until', 'points'] },
    tell: ({ condition, until }, words) =>
      `${words.subject} ${TOLD[condition][0]}${until === null ? '' : `, until ${words.date(until)}`}.`,
  },
);

export const ConditionEnded = defineEvent('ConditionEnded', 'A condition is over.', which, {
  shownTo: { owner: ['condition', 'number'] },
  tell: ({ condition }, { subject }) => `${subject} ${TOLD[condition][1]}.`,
  tally: () => ({ conditionsEnded: 1 }),
});

/** For a condition that is borne once at most, and so is recorded by name alone. Recorded numbers are above 0. */
export function numberOf(condition: TextsCondition): number {
  return -1 - TEXTS_CONDITIONS.indexOf(condition);
}

export const effectReducers = [
  on(ConditionBegan, (character: Character, { condition, until, points, number = numberOf(condition) }) =>
    withEffect<Borne, Character>(withoutEffect(character, number), {
      number,
      condition,
      until,
      ...(points !== undefined && { points, hooks: [shifts('int', -points)] }),
    }),
  ),
  on(ConditionEnded, (character: Character, { condition, number = numberOf(condition) }) =>
    withoutEffect(character, number),
  ),
  ...laidReducers<Character>(BASICS),
];
