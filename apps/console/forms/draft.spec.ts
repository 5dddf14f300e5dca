import { describe, expect, it } from '@jest/globals';
import type { Schema } from '@leyline/client';
import { bodyOf, changesOf, draftOf } from './draft.js';

const whole: Schema = { type: 'integer' };
const text: Schema = { type: 'string' };
const SHEET: Schema = {
  type: 'object',
  required: ['character'],
  properties: {
    character: { type: 'string', 'x-refers-to': 'character' },
    level: whole,
    abilities: { type: 'object', properties: { str: whole, wis: whole } },
    traditions: { type: 'array', items: text },
    implements: { type: 'object', additionalProperties: whole },
    inLieu: { type: 'boolean' },
    dice: { type: 'array', items: whole },
    by: { anyOf: [whole, { type: 'object', properties: { seconds: whole, days: whole } }] },
    bid: { type: 'object', required: ['met'], properties: { met: { type: 'boolean' }, cr: whole } },
  },
};

describe('the body of a form', () => {
  it('leaves out whatever was left blank', () => {
    const draft = { level: ' ', abilities: { str: '' }, traditions: [], by: { unit: 'days' } };
    expect(bodyOf(SHEET, draft)).toEqual({});
  });

  it('reads numbers, dice, spans and maps', () => {
    const draft = {
      level: '0',
      dice: '1, 20 3',
      by: { amount: '2' },
      implements: [{ key: 'constructor', value: '−4' }],
    };
    expect(bodyOf(SHEET, draft)).toEqual({
      level: 0,
      dice: [1, 20, 3],
      by: { days: 2 },
      implements: { constructor: -4 },
    });
  });

  it.each(['1,000', '0x10', '1e3', 'seven'])('does not guess at the number %s', (level) => {
    expect(bodyOf(SHEET, { level })).toEqual({ level });
  });

  it('sends an unticked box that is required, but only in a group that is in use', () => {
    expect(bodyOf(SHEET, { bid: {} })).toEqual({});
    expect(bodyOf(SHEET, { bid: { cr: '3' } })).toEqual({ bid: { met: false, cr: 3 } });
  });
});

describe('a form that begins as the sheet stands', () => {
  const view = {
    level: 3,
    abilities: { str: 9, wis: 14 },
    traditions: ['runic'],
    implements: { runic: 2 },
    inLieu: true,
  };
  const before = draftOf(SHEET, view) as object;
  const changes = (edits: object) => changesOf(SHEET, { ...before, character: 'pell', ...edits }, before);

  it('holds the sheet', () => expect(bodyOf(SHEET, before)).toEqual(view));

  it('sends only what was changed', () => {
    expect(changes({ abilities: { str: '9', wis: '15' } })).toEqual({
      character: 'pell',
      abilities: { wis: 15 },
    });
  });

  it('can empty a list, a map and a box', () => {
    expect(changes({ traditions: [], implements: [], inLieu: undefined })).toEqual({
      character: 'pell',
      traditions: [],
      implements: {},
      inLieu: false,
    });
  });

  it('leaves blank what the view holds in another shape', () => {
    expect(bodyOf(SHEET, draftOf(SHEET, { traditions: [{ name: 'runic' }], level: null }))).toEqual({});
  });
});
