import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { repeatedKeyIn } from './repeated-key.js';

it.each([
  ['{"a": 1, "a" : 1}', 'a'],
  ['{"a": 1, "\\u0061": 2}', 'a'],
  ['{"a": [1, {"b": 1}, {"b": {"c": "}"}, "b": 2}]}', 'a.2.b'],
  ['{"a": "\\\\", "a": 0}', 'a'],
  ['{"a": {"a": 1}, "b": "a", "c": "\\"a\\": 1"}', undefined],
])('finds in %s the key %s twice', (json, path) => {
  expect(repeatedKeyIn(json)).toBe(path);
});

it('finds none in what was written from a value', () => {
  fc.assert(
    fc.property(fc.json(), (json) => repeatedKeyIn(json) === undefined),
    { seed: 1 },
  );
});

it('reads a body of the largest size that is all escapes', () => {
  expect(repeatedKeyIn(`{"a": "${'\\n'.repeat(2 ** 19)}", "a": 1}`)).toBe('a');
});
