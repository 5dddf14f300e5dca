import { expect, it } from '@jest/globals';
import type { Schema } from '@leyline/client';
import { almanacOf } from '../almanac.js';
import { withDates } from './game-time.js';

const DAY = 86_400;

it('writes moments and spans in words, at any depth, and leaves other numbers alone', async () => {
  const almanac = await almanacOf({ daysPerWeek: 7, daysPerMonth: 30, daysPerSeason: 90, daysPerYear: 360 });
  const act: Schema = { properties: { owed: { description: 'The seconds of ceremony that are owed' } } };
  const schema: Schema = {
    properties: {
      sacrifices: { description: 'Until when each counts', items: { type: 'integer' } },
      act: { anyOf: [{ type: 'null' }, act] },
    },
  };
  const view = { level: 7, sacrifices: [DAY], act: { owed: 600 }, effects: [{ until: 360 * DAY }] };
  expect(withDates(view, schema, almanac)).toEqual({
    level: 7,
    sacrifices: ['1-01-02'],
    act: { owed: '10 minutes' },
    effects: [{ until: '2-01-01' }],
  });
});
