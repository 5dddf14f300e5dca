import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { abridgedResult, withChanges } from './abridged-results.js';

const SHARED = { outcome: 'success', target: 4, roll: 13, mishap: null };
const stored = (value) => JSON.parse(JSON.stringify(value));
const abridged = (result, ...data) =>
  abridgedResult(
    { result, firstPosition: 8, position: 7 + data.length } as never,
    [{}, ...data, result].map((each, index) => ({ position: 7 + index, data: each })) as never,
  );

it('keeps of a result only how it differs from the event that it repeats', () => {
  const event = { ...SHARED, effect: { level: 7 }, dice: [{ face: 13 }] };
  const result = { ...SHARED, effect: { spell: 'bless', level: 7 } };
  expect(abridged(result, { points: 1 }, event)).toEqual([1, { effect: { spell: ['bless', 0] }, dice: [] }]);
});

it('keeps whole a result that repeats no event of its own command', () => {
  expect(abridged(SHARED, { outcome: 'success' })).toBe(SHARED);
  expect(abridged(SHARED)).toBe(SHARED);
});

it('gives any result back to the letter', () => {
  const key = fc.constantFrom('a', 'b', 'c', 'd', '1', '0', '__proto__', 'constructor');
  const { record } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, fc.constantFrom(0, 1, null, undefined, [], [1], [{}]), tie('record')),
    record: fc.array(fc.tuple(key, tie('value')), { maxLength: 6 }).map(Object.fromEntries),
  }));
  fc.assert(
    fc.property(record, record, (one, other) => {
      const [data, result] = [one, other].map((fields) => ({ ...SHARED, ...fields }));
      const [, changes] = stored(abridged(result, data));
      expect(JSON.stringify(withChanges(stored(data), changes))).toBe(JSON.stringify(result));
    }),
    { seed: 18, numRuns: 2000 },
  );
});
