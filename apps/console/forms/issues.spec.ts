import { describe, expect, it } from '@jest/globals';
import { Refusal } from '@leyline/client';
import { issuesIn } from './issues.js';

const FORM = { properties: { character: {}, spell: {}, focus: {}, abilities: {} } };
const CHOSEN = [
  ['character', 'Oona'],
  ['spell', 'Sleep'],
] as const;

describe('the field beside which a refusal stands', () => {
  it.each([
    ['stigmatized', 'Oona cannot work Sleep.', 'character'],
    ['focus-full', 'Oona has no room.', 'focus'],
    ['unconscious', 'Oona is unconscious.', 'character'],
    ['not-known', 'Oona does not know Sleep.', 'spell'],
    ['advance-running', 'Wait for the advance.', ''],
  ])('for %s (%s) is "%s"', (code, detail, path) => {
    expect(issuesIn(new Refusal(code, { status: 422, detail }), FORM, CHOSEN)).toEqual([
      { path, message: detail },
    ]);
  });

  it('is the one that the server names, if the form has it', () => {
    const errors = ['abilities.wis', 'commandId'].map((path) => ({ path, message: 'is required' }));
    expect(issuesIn(new Refusal('invalid-request', { status: 400, detail: '', errors }), FORM)).toEqual([
      { path: 'abilities.wis', message: 'WIS is required.' },
      { path: '', message: 'Command id is required.' },
    ]);
  });
});
