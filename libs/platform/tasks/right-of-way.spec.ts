import { afterEach, beforeEach, expect, it, jest } from '@jest/globals';
import { RightOfWay } from './right-of-way.js';

let [now, waited] = [0, 0];

beforeEach(() => {
  [now, waited] = [0, 0];
  jest.spyOn(performance, 'now').mockImplementation(() => now);
  jest.spyOn(Date, 'now').mockImplementation(() => 1e12 + now);
  jest.spyOn(Atomics, 'wait').mockImplementation((_shared, _place, _value, most) => {
    [now, waited] = [now + most, waited + most];
    return 'timed-out';
  });
});
afterEach(() => void jest.restoreAllMocks());

it('holds another thread up only while a command is in hand, even one that fails', async () => {
  const main = new RightOfWay();
  const worker = new RightOfWay(main.memory);
  worker.give();
  expect(waited).toBe(0);

  const failing = main.take(async () => {
    worker.give();
    throw new Error('Refused');
  });
  await expect(failing).rejects.toThrow('Refused');
  expect(waited).toBe(25);

  now += 100;
  worker.give();
  expect(waited).toBe(25);
});

it('leaves long work a third of the time under commands that never let up', async () => {
  const main = new RightOfWay();
  const worker = new RightOfWay(main.memory);
  await main.take(async () => {
    for (let step = 0; step < 1000; step++) {
      now += 3;
      worker.give();
    }
  });
  expect(waited / now).toBeCloseTo(2 / 3, 2);
});

it('knows for a minute that there has been play', async () => {
  const main = new RightOfWay();
  const worker = new RightOfWay(main.memory);
  const seen = [worker.isPlayGoingOn];
  await main.take(() => Promise.resolve());
  for (now of [59_000, 62_000]) seen.push(worker.isPlayGoingOn);
  expect(seen).toEqual([false, true, false]);
});
