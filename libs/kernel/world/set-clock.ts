import { Type } from '@sinclair/typebox';
import { Field, Optional } from '../input/body.js';
import { nested } from '../input/composites.js';
import { hinted, rare } from '../input/hinted.js';
import { anyText, decimal, flag, integer } from '../input/scalars.js';
import { span } from '../input/span.js';
import { WORLD_STREAM } from '../kind.js';
import { defineCommand } from '../model/command.js';
import type { RuleContext } from '../model/rule-context.js';
import { invalidField, Refusal } from '../refusal.js';
import { endOfTime, HOUR, type Span } from '../time/calendar.js';
import { Clock, nextOnSchedule, PAUSED } from './clock.js';
import { arrears } from './present.js';
import { ClockSet, World } from './world.js';

/** In real seconds. With less, the clock would lose time whenever the timekeeper came a little late. */
const LEAST_CATCH_UP = 6;
/** Each missed run is found by a search of the calendar. */
const MOST_MISSED_RUNS = 1000;

class Schedule {
  @Field(
    hinted(anyText(200), { title: 'Pattern' }),
    'When, as a cron pattern: `0 18 * * SUN` is Sundays at 18:00',
  )
  cron!: string;
  @Optional(hinted(anyText(64), { title: 'Time zone' }), 'Such as Europe/Paris; by default, UTC')
  timezone?: string;
  @Field(span, 'How far to advance each time') by!: Span;
}

class SetClock {
  @Optional(decimal(0, 1e9), 'Game seconds in a real second; 0 pauses') rate?: number;
  @Optional(nested(Schedule), 'Advance by a span at set real times') schedule?: Schedule;
  @Optional(flag, 'Only AdvanceTime moves the clock') paused?: boolean;
  @Optional(
    hinted(integer(1, HOUR), { title: 'Heartbeat', rare: true }),
    'With `rate`: record a heartbeat every so many real seconds; by default, none',
  )
  tick?: number;
  @Optional(
    rare(span),
    'The most game time made up for after downtime; by default a real hour’s worth, or one run',
  )
  catchUp?: Span;
}

type Setting = Pick<RuleContext, 'rules' | 'realTime'>;

function running(rate: number, { tick, catchUp }: SetClock, { rules }: Setting): Clock | Refusal {
  if (rate === 0) return PAUSED;
  const least = Math.ceil(rate * (tick === undefined ? LEAST_CATCH_UP : tick + 1));
  const cap = catchUp === undefined ? Math.max(least, Math.ceil(rate * HOUR)) : rules.seconds(catchUp);
  return {
    mode: 'running',
    rate,
    ...(tick && { tick }),
    catchUp: Math.min(Math.max(cap, least), endOfTime(rules.calendar)),
  };
}

function scheduled(schedule: Schedule, { catchUp }: SetClock, { rules, realTime }: Setting): Clock | Refusal {
  const { cron, timezone = 'UTC' } = schedule;
  const by = rules.seconds(schedule.by);
  if (by < 1 || by > endOfTime(rules.calendar)) {
    return invalidField('schedule.by', 'must be at least a second, and within the clock');
  }
  try {
    Intl.DateTimeFormat('en', { timeZone: timezone });
  } catch {
    return invalidField('schedule.timezone', 'must be a time zone, such as Europe/Paris');
  }
  try {
    if (nextOnSchedule({ cron, timezone }, realTime) === Infinity)
      return invalidField('schedule.cron', 'never comes');
  } catch {
    return invalidField('schedule.cron', 'must be a cron pattern, such as "0 18 * * SUN"');
  }
  const cap = Math.max(by, rules.seconds(catchUp ?? by));
  if (cap > by * MOST_MISSED_RUNS) return invalidField('catchUp', `must be at most ${MOST_MISSED_RUNS} runs`);
  return { mode: 'scheduled', cron, timezone, by, catchUp: cap };
}

function clockFor(command: SetClock, world: Setting): Clock | Refusal {
  const { rate, schedule, paused = false } = command;
  if ([rate !== undefined, schedule !== undefined, paused].filter(Boolean).length !== 1) {
    return invalidField('', 'must have just one of rate, schedule and paused: true');
  }
  if (rate === undefined && command.tick !== undefined) return invalidField('tick', 'goes only with rate');
  if (paused && command.catchUp !== undefined)
    return invalidField('catchUp', 'goes only with rate or schedule');
  return schedule ? scheduled(schedule, command, world) : running(rate ?? 0, command, world);
}

/** The engine passes the whole game seconds that the old rate owes. The part of one that is left carries over. */
function keptUntilFor(next: Clock, { clock, keptUntil }: World, now: number): number {
  if (clock.mode !== 'running' || next.mode !== 'running') return now;
  const left = Math.max(0, now - arrears({ clock, keptUntil, now, outages: [] }).keptUntil);
  return Math.max(0, now - (left * clock.rate) / next.rate);
}

export const setClock = defineCommand({
  name: 'SetClock',
  summary: 'Has game time follow real time. Give one of `rate`, `schedule` and `paused`.',
  presentation: {
    title: 'Set the clock',
    topic: 'Time',
    keywords: 'run pause real speed schedule',
    headlines: [['The clock is set', 'plain']],
  },
  role: 'judge',
  body: SetClock,
  result: Type.Object({ clock: Clock }),
  decide(command, world) {
    const clock = clockFor(command, world);
    if (clock instanceof Refusal) return clock;
    const keptUntil = keptUntilFor(clock, world.get(World, WORLD_STREAM), world.realTime);
    world.record(World, WORLD_STREAM, ClockSet({ clock, keptUntil }));
    return { clock };
  },
});
