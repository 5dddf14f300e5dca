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

it.each([
  ['who', 'is required: an id: up to 64 of a-z', 'To whom is required.'],
  ['who', 'must be an id: up to 64 of a-z', 'To whom must be chosen from the list.'],
  ['gp', 'must be a whole number from -5 to 1000000', 'Amount must be a whole number from −5 to 1,000,000.'],
  [
    'gp',
    'goes without `who`: give that to PlanRitual',
    'Amount goes without “To whom”: give that to “Plan ritual”.',
  ],
  ['turn', 'must be a whole number from 10 to 3600', 'Turn must be from 10 seconds to 1 hour.'],
  ['fates', 'must be a list of 1 to 10, each an id', 'Fates takes 1 to 10 entries.'],
  ['fates.1', 'must be one of sold-off, npc', 'Fates must be one of Sold off, A stranger.'],
])('words what the server says of %s (%s) as the form does', (path, message, said) => {
  const properties = {
    who: { 'x-title': 'To whom', 'x-refers-to': 'character' },
    turn: { 'x-unit': 'span', minimum: 10, maximum: 3600 },
    gp: { 'x-title': 'Amount' },
    fates: { type: 'array', items: { 'x-titles': { npc: 'A stranger' } } },
  };
  const refusal = new Refusal('invalid-request', { status: 400, detail: '', errors: [{ path, message }] });
  expect(issuesIn(refusal, { properties })).toEqual([{ path, message: said }]);
});
