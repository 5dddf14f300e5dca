import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { readConfig } from '../config/config.js';
import { Health } from './health.js';

let health: Health;

beforeEach(() => {
  jest.useFakeTimers();
  health = new Health(readConfig({ LEYLINE_STALL_SECONDS: '15' }));
});
afterEach(() => void jest.useRealTimers());

it('finds fault with work that makes no progress, but not with having none', async () => {
  const since = Date.now();
  health.expectProgress('projector', () => since);
  health.expectProgress('relay', () => undefined);
  jest.advanceTimersByTime(14_999);
  expect(await health.faults()).toEqual([]);
  jest.advanceTimersByTime(1);
  expect(await health.faults()).toEqual(['The projector has work, and no progress for 15 s.']);
});

it.each([
  ['hangs', () => new Promise<undefined>(() => undefined)],
  ['rejects', () => Promise.reject(new Error('A password'))],
  [
    'throws',
    () => {
      throw new Error('A password');
    },
  ],
])('says no more of a check that %s than that it does not answer', async (_, check) => {
  health.check('broker', check);
  const faults = health.faults().catch(String);
  await jest.advanceTimersByTimeAsync(3000);
  expect(await faults).toEqual(['The broker does not answer.']);
});
