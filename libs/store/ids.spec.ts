import { expect, it, jest } from '@jest/globals';
import { range } from '@leyline/kernel';
import { version } from 'uuid';
import { newId } from './ids.js';

it('makes ids of version 7 that keep their order, though the clock stands still or goes back', () => {
  const now = Date.now();
  const clock = jest.spyOn(Date, 'now');
  const ids = [now, now - 1000, now + 5].flatMap((time) => {
    clock.mockReturnValue(time);
    return range(1, 5000).map(newId);
  });
  clock.mockRestore();
  expect(new Set(ids.map((id) => version(id)))).toEqual(new Set([7]));
  expect(ids).toEqual([...new Set(ids)].sort());
  expect(parseInt(ids[0].replace('-', '').slice(0, 12), 16)).toBe(now);
});
