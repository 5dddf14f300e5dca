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

it('finds no fault with what waits behind long work, until that stops getting on', async () => {
  const since = Date.now();
  let progressedAt = 0;
  health.allowFor(() => progressedAt);
  health.expectProgress('writer', () => since);
  health.check('database', () => new Promise(() => undefined));
  const faultsAfter = async (ms: number, meanwhile = () => undefined as unknown) => {
    jest.advanceTimersByTime(ms);
    const faults = health.faults();
    meanwhile();
    await jest.advanceTimersByTimeAsync(3000);
    return faults;
  };
  expect(await faultsAfter(60_000, () => (progressedAt = Date.now()))).toEqual([]);
  expect(await faultsAfter(12_000)).toEqual([
    'The writer has work, and no progress for 15 s.',
    'The database does not answer.',
  ]);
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
