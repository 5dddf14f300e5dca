import { Optional, TimeAdvanced, ViewChanged } from '@leyline/kernel';
import {
  accepted,
  asJson,
  BOOKMARK_HEADER,
  DEFAULT_LIMIT,
  flagText,
  pageLimit,
  tasksIn,
  wholeText,
  type Admission,
  type Page,
} from '@leyline/platform';
import { Timeline, type PositionSpan, type WorldLog } from '@leyline/store';
import { bookmarkAt, checkBookmark } from '../bookmark.js';
import { EventFilter } from '../event-filter.js';
import { FROM_TIME, timeRangeOf, TO_TIME } from '../time-range.js';
import { Viewpoint, type Told } from '../viewpoint.js';
import { concerning } from './concerning.js';

// One request looks this far for matches, and this many times past events that the caller may not see.
const POSITIONS_A_SEARCH = 500_000;
const READS_A_PAGE = 20;

export class EventsQuery extends EventFilter {
  @Optional(wholeText(0), 'A position') after = 0;
  @Optional(wholeText(0), FROM_TIME) fromTime?: number;
  @Optional(wholeText(0), TO_TIME) toTime?: number;
  @Optional(pageLimit, `${DEFAULT_LIMIT} by default`) limit: number = DEFAULT_LIMIT;
  @Optional(flagText, 'List each of a long run of ticks, and not only the last') ticks = false;
}

/** Where the log has what is asked for. */
async function spansOf(log: WorldLog, query: EventsQuery, head: number): Promise<PositionSpan[]> {
  const { after, fromTime, toTime } = query;
  if (fromTime === undefined && toTime === undefined) return [{ after, upTo: head }];
  const timeRange = accepted(timeRangeOf(query));
  return (await Timeline.of(log, head)).during(timeRange, after);
}

async function eventPage(
  { world, caller }: Admission,
  query: EventsQuery,
  head: number,
): Promise<Page<Told, number>> {
  const { log } = world;
  accepted(await checkBookmark(log, query.bookmark));
  const { stream, type, limit } = query;
  // A ViewChanged is stored as the event that it stands in for.
  const types = type?.includes(ViewChanged.type) ? undefined : type;
  const ticks = query.ticks || type?.includes(TimeAdvanced.type) ? 'all' : types ? 'none' : 'last';
  const spans = await spansOf(log, query, head);
  const viewpoint = new Viewpoint(world);
  const kinds = stream === undefined ? [] : await viewpoint.kindsAffecting(caller, stream);

  let items: Told[] = [];
  let { after } = query;
  let unsearched = (stream === undefined && types) || kinds.length > 0 ? POSITIONS_A_SEARCH : Infinity;
  const nextSpan = () => spans.find(({ upTo }) => upTo > after);
  for (let reads = 0; reads < READS_A_PAGE && unsearched > 0 && items.length <= limit; reads++) {
    const span = nextSpan();
    if (!span) break;
    const start = Math.max(after, span.after);
    const [upTo, most] = [Math.min(span.upTo, start + unsearched), reads === 0 ? limit + 1 : 1000];
    const events = await concerning(log, { after: start, upTo, stream, types, ticks, limit: most }, kinds);
    items = items.concat(await viewpoint.news(caller, events, query));
    after = events[most - 1]?.position ?? upTo;
    unsearched -= after - start;
  }
  if (items.length <= limit) return { items, next: nextSpan() ? after : null };
  return { items: items.slice(0, limit), next: items[limit - 1]?.position ?? null };
}

const task = tasksIn('libs/history/events/event-page.js');

export const readEvents = task(
  'events',
  asJson(async (context, query: EventsQuery) => {
    const { position } = await context.world.log.head();
    const body = await eventPage(context, query, position);
    const bookmark = await bookmarkAt(context.world.log, body.next ?? position);
    return { position, body, headers: { [BOOKMARK_HEADER]: bookmark } };
  }),
);
