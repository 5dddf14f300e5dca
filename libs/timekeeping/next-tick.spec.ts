import { expect, it } from '@jest/globals';
import { DAY, presentTime, tickOwed, type Clock, type ClockReading, type Outage } from '@leyline/kernel';
import fc from 'fast-check';
import { nextTickAt, tickToRecord } from './next-tick.js';

const SATURDAY = Date.parse('2027-03-20T12:00:00Z');
const REAL_DAY = DAY * 1000;

function reading(clock: Clock, elapsed: number, more: Partial<ClockReading> = {}): ClockReading {
  const idle = { time: 100, due: null, outages: [], lastSecond: 1e12, isAdvancing: false };
  return { clock, keptUntil: SATURDAY, now: SATURDAY + elapsed, ...idle, ...more };
}

const owed = (...given: Parameters<typeof reading>) => tickToRecord(reading(...given));
const outage = (from: number, to: number): Outage => ({ from: SATURDAY + from, to: SATURDAY + to });

const running: Clock = { mode: 'running', rate: 60, catchUp: DAY };
const sundays: Clock = {
  mode: 'scheduled',
  cron: '0 18 * * SUN',
  timezone: 'Europe/Paris',
  by: 90 * DAY,
  catchUp: 180 * DAY,
};

it('records nothing until something falls due, and the time waits just short of that', () => {
  expect(nextTickAt(reading(running, 0))).toBe(Infinity);
  expect(presentTime(reading(running, 365 * REAL_DAY))).toBe(100 + 60 * 365 * DAY);
  expect(owed(running, 4000, { due: 341 })).toBeUndefined();
  expect(owed(running, 4000, { due: 340 })).toMatchObject({ from: 100, to: 340 });
  expect(presentTime(reading(running, 9000, { due: 340 }))).toBe(339);
});

it('records a heartbeat that was asked for', () => {
  const beating = { ...running, tick: 5 };
  expect(owed(beating, 4000)).toBeUndefined();
  expect(owed(beating, 5000)).toEqual({ from: 100, to: 400, keeps: { from: SATURDAY, to: SATURDAY + 5000 } });
});

it('makes up for each outage as far as the cap, and lets the rest go', () => {
  const outages = [outage(-REAL_DAY, 1000), outage(2000, REAL_DAY), outage(REAL_DAY + 1000, 9 * REAL_DAY)];
  expect(owed(running, 9 * REAL_DAY, { outages, due: 101 })).toMatchObject({
    to: 100 + 3 * 60 + 2 * DAY,
    keeps: { to: SATURDAY + 9 * REAL_DAY },
  });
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
  expect(presentTime(reading(sundays, 9 * REAL_DAY, { due: 100 * DAY }))).toBe(100 + 90 * DAY);
});

it('stops at the end of time, and never goes back with the real clock', () => {
  expect(owed(running, 9000, { due: 101, lastSecond: 101 })).toMatchObject({ to: 101 });
  expect(nextTickAt(reading({ ...running, tick: 1 }, 9000, { lastSecond: 100 }))).toBe(Infinity);
  expect(presentTime(reading(running, -9000))).toBe(100);
});

it('shows the same time however often, and however far, it is recorded on the way', () => {
  const step = fc.record({
    gap: fc.integer({ min: 1, max: 90_000 }),
    isDown: fc.boolean(),
    part: fc.nat(100),
  });
  fc.assert(
    fc.property(
      fc.constantFrom(0.3, 1, 7, 12.5, 3600, 7000, DAY),
      fc.array(step, { minLength: 30 }),
      (rate, steps) => {
        const clock: Clock = { mode: 'running', rate, catchUp: Math.ceil(rate * 20) };
        // A second, and for rounding a real microsecond a tick.
        const leeway = 1 + (rate * steps.length) / 1e6;
        let [kept, shown] = [reading(clock, 0), 0];
        for (const { gap, isDown, part } of steps) {
          const now = kept.now + gap + 2 * 20_000;
          const outages = isDown
            ? [...kept.outages, { from: kept.now + 20_000, to: now - 20_000 }]
            : kept.outages;
          kept = { ...kept, now, outages };
          const time = presentTime(kept);
          expect(time).toBeGreaterThanOrEqual(shown);
          expect(
            Math.abs(time - presentTime(reading(clock, now - SATURDAY, { outages }))),
          ).toBeLessThanOrEqual(leeway);
          const tick = tickOwed(kept, kept.time + Math.floor(((time - kept.time) * part) / 100));
          [kept, shown] = [tick ? { ...kept, time: tick.to, keptUntil: tick.keeps.to } : kept, time];
          expect(presentTime(kept)).toBeGreaterThanOrEqual(shown);
        }
      },
    ),
    { seed: 1, numRuns: 50 },
  );
});
