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
  worker.give(false);
  expect(waited).toBe(0);

  const failing = main.take(async () => {
    worker.give(false);
    throw new Error('Refused');
  });
  await expect(failing).rejects.toThrow('Refused');
  expect(waited).toBe(25);

  now += 100;
  worker.give(false);
  expect(waited).toBe(25);
});

it('leaves long work a third of the time under commands that never let up', async () => {
  const main = new RightOfWay();
  const worker = new RightOfWay(main.memory);
  await main.take(async () => {
    for (let step = 0; step < 1000; step++) {
      now += 3;
      worker.give(false);
    }
  });
  expect(waited / now).toBeCloseTo(2 / 3, 2);
});

it('has long work rest for half the time between commands, until they stop coming', async () => {
  const main = new RightOfWay();
  const worker = new RightOfWay(main.memory);
  const shareOfRest = (thread: RightOfWay, isLong: boolean, until: number) => {
    const start = { now, waited };
    for (; now < until; now++) thread.give(isLong);
    return Math.round((10 * (waited - start.waited)) / (now - start.now)) / 10;
  };
  await main.take(() => Promise.resolve());
  expect([
    shareOfRest(worker, true, 800),
    shareOfRest(worker, false, 1200),
    shareOfRest(main, true, 2000),
  ]).toEqual([0.5, 0, 0]);
  expect(shareOfRest(worker, true, 3000)).toBe(0);
});

it('knows for a minute that there has been play', async () => {
  const main = new RightOfWay();
  const worker = new RightOfWay(main.memory);
  const seen = [worker.mayBeInTheWay];
  await main.take(() => Promise.resolve());
  for (now of [59_000, 62_000]) seen.push(worker.mayBeInTheWay);
  expect(seen).toEqual([false, true, false]);
});
