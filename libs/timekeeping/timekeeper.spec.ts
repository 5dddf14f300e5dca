import { expect, it } from '@jest/globals';
import { DAY, type Clock } from '@leyline/kernel';
import fc from 'fast-check';
import { advanceOwed } from './timekeeper.js';

const SATURDAY = Date.parse('2027-03-20T12:00:00Z');
const REAL_DAY = DAY * 1000;

function owed(clock: Clock, elapsed: number, { due = null as number | null, lastSecond = Infinity } = {}) {
  const world = { id: 'world', clock, keptUntil: SATURDAY };
  return advanceOwed(world, { time: 100, due }, lastSecond, SATURDAY + elapsed);
}

const running: Clock = { mode: 'running', rate: 60, tick: 5, catchUp: DAY };
const sundays: Clock = {
  mode: 'scheduled',
  cron: '0 18 * * SUN',
  timezone: 'Europe/Paris',
  by: 90 * DAY,
  catchUp: 180 * DAY,
};

it('waits for the tick, unless something falls due first', () => {
  expect(owed(running, 4000)).toBeUndefined();
  expect(owed(running, 4000, { due: 341 })).toBeUndefined();
  expect(owed(running, 4000, { due: 340 })).toMatchObject({ from: 100, to: 340 });
  expect(owed(running, 5000)).toEqual({ from: 100, to: 400, keeps: { from: SATURDAY, to: SATURDAY + 5000 } });
});

it('catches up after downtime as far as the cap, and lets the rest go', () => {
  expect(owed(running, REAL_DAY)).toMatchObject({ to: 100 + DAY, keeps: { to: SATURDAY + REAL_DAY } });
  expect(owed(sundays, 70 * REAL_DAY)).toMatchObject({
    to: 100 + 180 * DAY,
    keeps: { to: SATURDAY + 70 * REAL_DAY },
  });
});

it('keeps a schedule in its own time zone, across a change to summer time', () => {
  expect(owed(sundays, REAL_DAY)).toBeUndefined();
  expect(owed(sundays, 2 * REAL_DAY)).toMatchObject({
    to: 100 + 90 * DAY,
    keeps: { to: Date.parse('2027-03-21T17:00:00Z') },
  });
  expect(owed(sundays, 9 * REAL_DAY)).toMatchObject({
    to: 100 + 180 * DAY,
    keeps: { to: Date.parse('2027-03-28T16:00:00Z') },
  });
});

it('stops at the end of time, and never goes back with the real clock', () => {
  expect(owed(running, 9000, { lastSecond: 101 })).toMatchObject({ to: 101 });
  expect(owed(running, 9000, { lastSecond: 100 })).toBeUndefined();
  expect(owed(running, -9000, { due: 0 })).toBeUndefined();
});

it('does not drift, however unevenly it looks', () => {
  const gaps = fc.array(fc.integer({ min: 1000, max: 9000 }), { minLength: 50, maxLength: 200 });
  fc.assert(
    fc.property(fc.constantFrom(0.3, 1, 7, 12.5, 3600), gaps, (rate, looks) => {
      const clock: Clock = { mode: 'running', rate, tick: 1, catchUp: 1e9 };
      let [now, keptUntil, time] = [SATURDAY, SATURDAY, 0];
      for (const gap of looks) {
        const advance = advanceOwed(
          { id: 'world', clock, keptUntil },
          { time, due: null },
          Infinity,
          (now += gap),
        );
        [time, keptUntil] = [advance?.to ?? time, advance?.keeps?.to ?? keptUntil];
      }
      expect(Math.abs(time - ((now - SATURDAY) * rate) / 1000)).toBeLessThan(1.1);
    }),
    { seed: 1, numRuns: 50 },
  );
});
