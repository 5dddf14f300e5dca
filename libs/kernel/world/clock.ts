import { Type, type Static } from '@sinclair/typebox';
import { Cron } from 'croner';
import { objectShowing } from '../shown-fields.js';

const catchUp = Type.Integer({ description: 'The most game time that is made up for after downtime' });

/** How game time follows real time. */
export const Clock = Type.Union([
  objectShowing(['mode'], { mode: Type.Literal('paused') }),
  objectShowing(['mode', 'rate', 'tick', 'catchUp'], {
    mode: Type.Literal('running'),
    rate: Type.Number({ description: 'Game seconds in a real second' }),
    tick: Type.Integer({ description: 'Real seconds between advances while nothing falls due' }),
    catchUp,
  }),
  objectShowing(['mode', 'cron', 'timezone', 'by', 'catchUp'], {
    mode: Type.Literal('scheduled'),
    cron: Type.String(),
    timezone: Type.String(),
    by: Type.Integer({ description: 'Game seconds each time' }),
    catchUp,
  }),
]);
export type Clock = Static<typeof Clock>;

export const PAUSED: Clock = { mode: 'paused' };

/** What real time owes a world: so many game seconds, which settle it up to `keptUntil`. */
export interface Arrears {
  readonly seconds: number;
  readonly keptUntil: number;
}

/** Real moments are milliseconds since 1970. Throws if the pattern or the zone cannot be read. */
export function nextOnSchedule(
  { cron, timezone }: { cron: string; timezone: string },
  after: number,
): number {
  // eslint-disable-next-line no-restricted-globals -- a given moment, not the present one
  return new Cron(cron, { timezone }).nextRun(new Date(after))?.getTime() ?? Infinity;
}

/** Past the cap, real time is let go. Short of it, what is left of a game second is kept for the next time. */
export function arrears(clock: Clock, keptUntil: number, now: number): Arrears {
  switch (clock.mode) {
    case 'paused':
      return { seconds: 0, keptUntil };
    case 'running': {
      const seconds = Math.max(0, Math.floor(((now - keptUntil) * clock.rate) / 1000));
      if (seconds > clock.catchUp) return { seconds: clock.catchUp, keptUntil: now };
      return { seconds, keptUntil: keptUntil + (seconds * 1000) / clock.rate };
    }
    case 'scheduled': {
      let owed: Arrears = { seconds: 0, keptUntil };
      for (let next; (next = nextOnSchedule(clock, owed.keptUntil)) <= now;) {
        if (owed.seconds + clock.by > clock.catchUp) return { ...owed, keptUntil: now };
        owed = { seconds: owed.seconds + clock.by, keptUntil: next };
      }
      return owed;
    }
  }
}

/** The body of an AdvanceTime that settles some real time. */
export interface Tick {
  readonly from: number;
  readonly to: number;
  readonly keeps: { readonly from: number; readonly to: number };
}

/** The advance from `time` that real time calls for at the moment `now`, if any. */
export function tickAt(
  now: number,
  { clock, keptUntil }: { readonly clock: Clock; readonly keptUntil: number },
  time: number,
  lastSecond: number,
): Tick | undefined {
  const owed = arrears(clock, keptUntil, now);
  const to = Math.min(time + owed.seconds, lastSecond);
  return to === time ? undefined : { from: time, to, keeps: { from: keptUntil, to: owed.keptUntil } };
}
