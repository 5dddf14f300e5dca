import { nextOnSchedule, type Clock } from './clock.js';

/** A stretch of real time in which nothing kept the clocks. Real moments are milliseconds since 1970. */
export interface Outage {
  readonly from: number;
  readonly to: number;
}

/** A clock's setting, and the real time that has gone by since it was last kept. */
export interface ClockStatus {
  readonly clock: Clock;
  readonly keptUntil: number;
  readonly now: number;
  /** In order, and none later than `now`. */
  readonly outages: readonly Outage[];
}

/** All that a world's present time follows from. */
export interface ClockReading extends ClockStatus {
  /** That of the last event. */
  readonly time: number;
  /** Of the next timer. */
  readonly due: number | null;
  readonly lastSecond: number;
  /** While an advance is under way, the time is as far as that has come. */
  readonly isAdvancing: boolean;
}

/** The body of an AdvanceTime that settles some real time. */
export interface Tick {
  readonly from: number;
  readonly to: number;
  readonly keeps: { readonly from: number; readonly to: number };
}

/** What real time owes a world: so many game seconds, which settle it up to `keptUntil`. */
interface Arrears {
  readonly seconds: number;
  readonly keptUntil: number;
}

type Running = Extract<Clock, { mode: 'running' }>;
type Scheduled = Extract<Clock, { mode: 'scheduled' }>;

/** Of each such outage it is the end that is made up for. So a clock that is kept until then has had no more than its due. */
function outagesPastCap({ rate, catchUp }: Running, { keptUntil, outages }: ClockStatus): Outage[] {
  return outages
    .map(({ from, to }) => ({ from: Math.max(from, keptUntil), to }))
    .filter(({ from, to }) => ((to - from) * rate) / 1000 > catchUp);
}

function momentAtRate(clock: Running, pace: ClockStatus, seconds: number): number {
  const inRealTime = (span: number) => (span * 1000) / clock.rate;
  return outagesPastCap(clock, pace).reduce(
    (moment, { from, to }) => (moment > from ? moment + (to - from - inRealTime(clock.catchUp)) : moment),
    pace.keptUntil + inRealTime(seconds),
  );
}

/** What is left of a game second is kept for the next time. */
function arrearsAtRate(clock: Running, pace: ClockStatus, most: number): Arrears {
  const inGameTime = (from: number, to: number) => ((to - from) * clock.rate) / 1000;
  let [owed, since] = [0, pace.keptUntil];
  for (const { from, to } of outagesPastCap(clock, pace))
    [owed, since] = [owed + inGameTime(since, from) + clock.catchUp, to];
  const seconds = Math.max(0, Math.min(most, Math.floor(owed + inGameTime(since, pace.now))));
  const moment = momentAtRate(clock, pace, seconds);
  // Rounded up, it would leave a second less owed than a reader has seen.
  const isExact = seconds === 0 || Number.isInteger(moment);
  return { seconds, keptUntil: isExact ? moment : moment * (1 - Number.EPSILON) };
}

/** Each run is recorded when it comes, so any that are still owed were missed. */
function arrearsOnSchedule(clock: Scheduled, { keptUntil, now }: ClockStatus, most: number): Arrears {
  let owed: Arrears = { seconds: 0, keptUntil };
  for (let next; (next = nextOnSchedule(clock, owed.keptUntil)) <= now;) {
    if (owed.seconds + clock.by > clock.catchUp) return { ...owed, keptUntil: now };
    if (owed.seconds + clock.by > most) break;
    owed = { seconds: owed.seconds + clock.by, keptUntil: next };
  }
  return owed;
}

export function arrears(pace: ClockStatus, most = Infinity): Arrears {
  const { clock, keptUntil } = pace;
  switch (clock.mode) {
    case 'paused':
      return { seconds: 0, keptUntil };
    case 'running':
      return arrearsAtRate(clock, pace, most);
    case 'scheduled':
      return arrearsOnSchedule(clock, pace, most);
  }
}

/** The advance that real time calls for, if any, as far as the game time `limit`. */
export function tickOwed(reading: ClockReading, limit = Infinity): Tick | undefined {
  const { time, keptUntil, lastSecond, isAdvancing } = reading;
  if (isAdvancing) return undefined;
  const owed = arrears(reading, limit - time);
  const to = Math.min(time + owed.seconds, lastSecond);
  return to > time ? { from: time, to, keeps: { from: keptUntil, to: owed.keptUntil } } : undefined;
}

/** As much of it as passes with nothing falling due. */
export function idleTick(reading: ClockReading): Tick | undefined {
  return tickOwed(reading, (reading.due ?? Infinity) - 1);
}

/** It waits just short of a timer that has not fired, so all that was due by the present has happened. */
export function presentTime(reading: ClockReading): number {
  return idleTick(reading)?.to ?? reading.time;
}

/** A real moment before which the clock does not call for a game time that is later than its last event's. */
export function earliestMomentOf(time: number, reading: ClockReading): number {
  const { clock } = reading;
  if (clock.mode === 'paused' || reading.isAdvancing || time > reading.lastSecond) return Infinity;
  return clock.mode === 'running'
    ? momentAtRate(clock, reading, time - reading.time)
    : nextOnSchedule(clock, reading.keptUntil);
}
