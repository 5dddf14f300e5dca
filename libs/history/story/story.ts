import {
  clamp,
  compareInStory,
  retoldIn,
  StateRestored,
  TimeAdvanced,
  WORLD_STREAM,
  type Corrections,
  type Head,
  type RestorePoint,
  type WorldEvent,
} from '@leyline/kernel';
import {
  pageSize,
  Timeline,
  type EventRange,
  type TimeRange,
  type Standing,
  type WorldLog,
} from '@leyline/store';
import { withdrawalsAmong } from '../withdrawals.js';
import { merged } from './merged.js';

// A story is what happened up to a moment: the events that stood at its position, in the order in which they took
// place. It reads only the parts of the log that it tells.

const EVENTS_A_PAGE = 2000;
/** Among all the retcons that are read side by side. */
const EVENTS_HELD = 10_000;
const FEWEST_A_PAGE = 10;

type Pages = AsyncGenerator<WorldEvent[]>;

async function* standing(
  log: WorldLog,
  timeline: Timeline,
  range: Omit<EventRange, 'limit'>,
  size = EVENTS_A_PAGE,
): Pages {
  for await (const page of log.events.pages({ ...range, ticks: 'none' }, pageSize(log.sql, size))) {
    const withdrawalOf = await withdrawalsAmong(log, timeline, page);
    yield page.filter((event) => event.type !== StateRestored.type && !withdrawalOf(event));
  }
}

/** What is final, such as a change of seed, outlasts the time at which it was recorded if the clock is set back. */
function timeOf({ stream, type, position, time }: WorldEvent, corrections: Corrections): number {
  if (stream !== WORLD_STREAM || type === TimeAdvanced.type) return time;
  return corrections.events.reduce(
    (least, later) =>
      later.position > position && later.time < least && !corrections.isUndone(later.commandId)
        ? later.time
        : least,
    time,
  );
}

async function* firstTold(log: WorldLog, timeline: Timeline, timeRange: TimeRange, after: number): Pages {
  let time = 0;
  for (const { isUndone, ...span } of await timeline.firstTold(timeRange, after)) {
    for await (const page of standing(log, timeline, isUndone ? { ...span, stream: WORLD_STREAM } : span)) {
      yield page
        .filter((event) => !retoldIn(event))
        .map((event) => {
          time = Math.max(time, timeOf(event, timeline.corrections));
          return time === event.time ? event : { ...event, time };
        })
        .filter((event) => event.time >= timeRange.fromTime && event.time <= timeRange.toTime);
    }
  }
}

/** Of the events that were recorded after a position. Each retcon's are in order among themselves, and so are all the others. */
export async function* storyOfWorld(
  log: WorldLog,
  moment: Head,
  { fromTime, toTime }: TimeRange,
  after: number,
): Pages {
  const timeRange = { fromTime, toTime: Math.min(toTime, moment.time) };
  const timeline = await Timeline.of(log, moment.position);
  const blocks = await timeline.retold(timeRange, after);
  const size = clamp(Math.floor(EVENTS_HELD / blocks.length), FEWEST_A_PAGE, EVENTS_A_PAGE);
  const retold = blocks.map((block) => standing(log, timeline, block, size));
  yield* merged([firstTold(log, timeline, timeRange, after), ...retold], compareInStory, EVENTS_A_PAGE);
}

/** The events of a stream that stand after a version, as far as `end`. */
export async function* standingAfter(
  log: WorldLog,
  version: number,
  end: Standing,
  size = EVENTS_A_PAGE,
): Pages {
  const { stream, lineage } = end;
  for (let after = version; after < end.version;) {
    const next = lineage.standing.find(({ upTo }) => upTo > after);
    after = Math.max(after, next?.after ?? 0);
    if (after >= end.version) return;
    const limit = Math.min(pageSize(log.sql, size), end.version - after);
    const page = await log.events.following([{ stream, version: after }], Number.MAX_SAFE_INTEGER, limit);
    yield page.filter((event) => lineage.stands(event.version));
    after += limit;
  }
}

/** Where one stream's story stood just before a range of time, and at its end or at the moment. Undefined if it is still to come. */
export async function endsOf(
  log: WorldLog,
  moment: Head,
  stream: string,
  timeRange: TimeRange,
): Promise<{ start: RestorePoint; end: Standing } | undefined> {
  const [fromTime, toTime] = [timeRange.fromTime, Math.min(timeRange.toTime, moment.time)];
  if (fromTime > toTime) return undefined;
  const timeline = await Timeline.of(log, moment.position);
  const scope = timeline.scopeOf(await timeline.spanOf({ fromTime, toTime }), toTime);
  const by = async (time: number) => (await log.asOf(moment.position).standingBy([stream], time, scope))[0];
  const [start, end] = [fromTime > 0 ? await by(fromTime - 1) : undefined, await by(toTime)];
  return end && { start: start ?? { stream, version: 0 }, end };
}

/** Of one stream's events that were recorded after a position. */
export async function* storyOfStream(
  log: WorldLog,
  moment: Head,
  timeRange: TimeRange,
  stream: string,
  after: number,
): Pages {
  const ends = await endsOf(log, moment, stream, timeRange);
  const recorded = (await log.events.latestOf(stream, after))?.version ?? 0;
  if (ends) yield* standingAfter(log, Math.max(ends.start.version, recorded), ends.end);
}
