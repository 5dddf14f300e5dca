import { describe, expect, it } from '@jest/globals';
import type { Json, Schema } from '@leyline/client';
import { bodyAsEdited, draftAsSent, schemaAsSent } from './as-sent.js';

const number = { type: 'integer' };
const group = (properties: Record<string, Schema>): Schema => ({ type: 'object', properties });
const SCHEMA = group({
  by: { anyOf: [number, group({ seconds: number, days: number, years: number })] },
  points: number,
  race: { type: 'string' },
  saves: group({ death: number, blast: number }),
});

function edited(sent: Json, edits: Json): Json {
  const schema = schemaAsSent(SCHEMA, sent);
  return bodyAsEdited(schema, sent, { ...draftAsSent(schema, sent), ...edits });
}

describe('a command that was sent, in its form', () => {
  it('keeps what was not edited, though the form has no way to say it', () => {
    const sent = { by: 172_800, points: 1, race: null, saves: { death: 3, blast: null }, keeps: 7 };
    expect(edited(sent, {})).toEqual(sent);
    expect(edited(sent, { points: '', saves: { death: '9' } })).toEqual({
      ...sent,
      points: undefined,
      saves: { death: 9, blast: null },
    });
  });

  it('shows seconds in a larger unit, and each unit of a span that has several', () => {
    expect(draftAsSent(SCHEMA, { by: 172_800 }).by).toEqual({ amount: '2', unit: 'days' });
    const sent = { by: { years: 1, days: 3 } };
    expect(draftAsSent(schemaAsSent(SCHEMA, sent), sent).by).toEqual({ years: '1', days: '3' });
    expect(edited(sent, { by: { years: '2', days: '3' } })).toEqual({ by: { years: 2, days: 3 } });
  });
});
