import { expect, it } from '@jest/globals';
import type { Schema } from '@leyline/client';
import { almanacOf } from '../almanac.js';
import { withDates } from './game-time.js';

const DAY = 86_400;

it('writes moments and spans in words, at any depth, and leaves other numbers alone', async () => {
  const almanac = await almanacOf({ daysPerWeek: 7, daysPerMonth: 30, daysPerSeason: 90, daysPerYear: 360 });
  const act: Schema = { properties: { owed: { 'x-unit': 'span' } } };
  const schema: Schema = {
    properties: {
      sacrifices: { items: { 'x-unit': 'moment' } },
      effects: { items: { properties: { until: { 'x-unit': 'moment' } } } },
      act: { anyOf: [{ type: 'null' }, act] },
    },
  };
  const view = {
    level: 7,
    restedAt: 5,
    sacrifices: [DAY],
    act: { owed: 600 },
    effects: [{ until: 360 * DAY }],
  };
  expect(withDates(view, schema, almanac)).toEqual({
    level: 7,
    restedAt: 5,
    sacrifices: ['1-01-02'],
    act: { owed: '10 minutes' },
    effects: [{ until: '2-01-01' }],
  });
});
