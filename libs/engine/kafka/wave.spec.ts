import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { FairQueue } from '../writer/fair-queue.js';
import { waveLength } from './wave.js';

const from = (callers: string, name = 'PurifyStigma') =>
  [...callers].map((id) => ({ name, admission: { caller: { id } } }));

it.each([
  ['aaaa', 4],
  ['abcabc', 6],
  ['abcac', 5],
  ['aab', 2],
  ['abba', 3],
])('takes of %s the first %d', (callers, length) => {
  expect(waveLength(from(callers), true)).toBe(length);
});

it('ends a wave with an advance', () => {
  expect(waveLength([...from('a'), ...from('a', 'AdvanceTime'), ...from('a')], true)).toBe(2);
});

it('sends a retcon alone', () => {
  const commands = [...from('aa'), ...from('a', 'Retcon'), ...from('a')];
  expect([waveLength(commands, true), waveLength(commands.slice(2), true)]).toEqual([2, 1]);
});

it('never takes more than the writer’s queue gives back in order', () => {
  const callers = (minLength: number) =>
    fc.string({ unit: fc.constantFrom(...'abc'), minLength, maxLength: 9 });
  fc.assert(
    fc.property(callers(0), callers(1), (waiting, arriving) => {
      const wave = [...arriving.slice(0, waveLength(from(arriving), waiting === ''))];
      const queue = new FairQueue<number>();
      for (const lane of waiting) queue.add(lane, -1);
      wave.forEach((lane, index) => queue.add(lane, index));
      expect(wave.length).toBeGreaterThan(0);
      expect(queue.take(Infinity).filter((index) => index >= 0)).toEqual([...wave.keys()]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
