import { describe, expect, it } from '@jest/globals';
import type { Json, Schema } from '@leyline/client';
import { bodyOf, draftOf } from './draft.js';
import { afterSending, changesOf, following } from './revision.js';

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
    targets: { type: 'array', items: text, minItems: 1 },
    inLieu: { type: 'boolean' },
    inTown: { type: 'boolean', 'x-yes-or-no': true },
    dice: { type: 'array', items: whole },
    by: { anyOf: [whole, { type: 'object', properties: { seconds: whole, days: whole } }] },
    bid: { type: 'object', required: ['met'], properties: { met: { type: 'boolean' }, cr: whole } },
  },
};

describe('the body of a form', () => {
  it('leaves out whatever was left blank', () => {
    const draft = { level: ' ', abilities: { str: '' }, traditions: undefined, by: { unit: 'days' } };
    expect(bodyOf(SHEET, draft)).toEqual({});
  });

  it('holds a list or a map that was emptied, if it may be empty', () => {
    expect(bodyOf(SHEET, { traditions: [], implements: [], targets: [] })).toEqual({
      traditions: [],
      implements: {},
    });
  });

  it('reads a value of any shape as JSON, or else as text', () => {
    const open: Schema = {
      type: 'object',
      properties: { body: { type: 'object', additionalProperties: true } },
    };
    const typed = { points: '2', character: 'ann', rolls: '{"ceremony": [20]}', name: '"007"' };
    const body = { points: 2, character: 'ann', rolls: { ceremony: [20] }, name: '007' };
    expect(bodyOf(open, { body: Object.entries(typed).map(([key, value]) => ({ key, value })) })).toEqual({
      body,
    });
    expect(bodyOf(open, draftOf(open, { body }))).toEqual({ body });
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

  it.each(['1,00', '0x10', '1e3', 'seven'])('does not guess at the number %s', (level) => {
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
    traditions: ['runic', 'runic', 'sylvan'],
    implements: { runic: 2, sylvan: 1 },
    inLieu: true,
    inTown: false,
  };
  const sheetOf = (played: object = {}) => draftOf(SHEET, { ...view, ...played }) as Json;
  const before = sheetOf();
  const edited = (edits: object) => ({ before, draft: { ...before, character: 'pell', ...edits } });
  const changes = (edits: object, played?: object) =>
    changesOf(SHEET, following(SHEET, edited(edits), sheetOf(played)), sheetOf(played));

  it('holds the sheet', () => expect(bodyOf(SHEET, before)).toEqual(view));

  it('follows play wherever the user has not edited, in a group too', () => {
    const played = sheetOf({ level: 4, abilities: { str: 8, wis: 13 } });
    expect(following(SHEET, edited({ abilities: { str: '9', wis: '15' } }), played).draft).toMatchObject({
      character: 'pell',
      level: '4',
      abilities: { str: '8', wis: '15' },
    });
  });

  it('sends only what the user changed', () => {
    const played = { level: 4, abilities: { str: 8, wis: 14 }, traditions: [] };
    expect(changes({ abilities: { str: '9', wis: '15' } }, played)).toEqual({ abilities: { wis: 15 } });
  });

  it('keeps what play has done to a list or a map that the user edited', () => {
    const edits = { traditions: ['runic', 'sylvan', 'chthonic'], implements: [{ key: 'runic', value: '3' }] };
    const played = {
      traditions: ['runic', 'runic', 'liturgical'],
      implements: { runic: 2, sylvan: 1, liturgical: 5 },
    };
    expect(changes(edits, played)).toEqual({
      traditions: ['runic', 'chthonic', 'liturgical'],
      implements: { runic: 3, liturgical: 5 },
    });
  });

  it('has no edit left once it is sent, but those made meanwhile', () => {
    const played = sheetOf({ level: 5, abilities: { str: 8, wis: 14 } });
    const sent = following(SHEET, edited({ level: '4' }), played).draft;
    const left = afterSending(SHEET, edited({ level: '4', inTown: true }), sent);
    expect(changesOf(SHEET, following(SHEET, left, played), played)).toEqual({ inTown: true });
  });

  it('adds nothing twice if the sheet already has the edit', () => {
    const traditions = [...view.traditions, 'runic'];
    expect(changes({ traditions }, { traditions })).toEqual({ traditions });
  });

  it('empties a list, a map and a box, and clears the rest', () => {
    const edits = {
      traditions: [],
      implements: [],
      inLieu: undefined,
      inTown: undefined,
      level: '',
      abilities: { str: '9' },
    };
    expect(changes(edits)).toEqual({
      traditions: [],
      implements: {},
      inLieu: false,
      inTown: null,
      level: null,
      abilities: { wis: null },
    });
  });

  it('leaves blank what the view holds in another shape', () => {
    expect(bodyOf(SHEET, draftOf(SHEET, { traditions: [{ name: 'runic' }], level: null }))).toEqual({});
  });
});
