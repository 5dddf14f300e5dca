import { expect, it } from '@jest/globals';
import { indexRows } from './reindex.js';

it('gives one row for a tag that a state has twice, as a fork or an import must insert it once', () => {
  const entry = { stream: 'character/vex', version: 1, state: undefined, due: null, tags: ['a', 'b', 'a'] };
  expect(indexRows([entry], 0).tagsAdded.map(({ tag }) => tag)).toEqual(['a', 'b']);
});
