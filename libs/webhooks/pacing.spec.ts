import { expect, it } from '@jest/globals';
import { askedWaitMs, backoffMs } from './pacing.js';

it.each([
  [1, 1000],
  [4, 8000],
  [5000, 600_000],
])('waits after %d failures for up to %d ms', (failures, most) => {
  expect(backoffMs(failures)).toBeGreaterThanOrEqual(0.75 * most);
  expect(backoffMs(failures)).toBeLessThanOrEqual(most);
});

it.each([
  [429, { 'retry-after': '3' }, '{"retry_after": 2.5}', 2500],
  [429, { 'retry-after': '3' }, '<html>', 3000],
  [503, { 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' }, '', 86_400_000],
  [503, { 'retry-after': 'soon' }, '', undefined],
  [200, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset-after': '1.25' }, '', 1250],
  [200, { 'x-ratelimit-remaining': '4', 'x-ratelimit-reset-after': '1.25' }, '', undefined],
])('reads %d with %j and %j as a wait of %j ms', (status, headers, body, waitMs) => {
  expect(askedWaitMs({ status, headers, body })).toBe(waitMs);
});
