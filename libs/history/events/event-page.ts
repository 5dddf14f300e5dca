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
import { bookmarkAt, checkBookmark } from '../bookmark.js';
import { EventFilter } from '../event-filter.js';
import { Viewpoint, type Told } from '../viewpoint.js';

// One request looks this far for matches, and this many times past events that the caller may not see.
const POSITIONS_A_SEARCH = 500_000;
const READS_A_PAGE = 20;

export class EventsQuery extends EventFilter {
  @Optional(wholeText(0), 'A position') after = 0;
  @Optional(pageLimit, `${DEFAULT_LIMIT} by default`) limit: number = DEFAULT_LIMIT;
  @Optional(flagText, 'List each of a long run of ticks, and not only the last') ticks = false;
}

async function eventPage(
  admission: Admission,
  query: EventsQuery,
  head: number,
): Promise<Page<Told, number>> {
  accepted(await checkBookmark(admission.world.log, query.bookmark));
  const { stream, type, limit } = query;
  // A ViewChanged is stored as the event that it stands in for.
  const types = type?.includes(ViewChanged.type) ? undefined : type;
  const ticks = query.ticks || type?.includes(TimeAdvanced.type) ? 'all' : types ? 'none' : 'last';
  const upTo = stream === undefined && types ? Math.min(head, query.after + POSITIONS_A_SEARCH) : head;

  const viewpoint = new Viewpoint(admission.world);
  let items: Told[] = [];
  let { after } = query;
  for (let reads = 0; reads < READS_A_PAGE && after < upTo && items.length <= limit; reads++) {
    const most = reads === 0 ? limit + 1 : 1000;
    const events = await admission.world.log.events.read({ after, upTo, stream, types, ticks, limit: most });
    items = items.concat(await viewpoint.news(admission.caller, events, query));
    after = events[most - 1]?.position ?? upTo;
  }
  if (items.length <= limit) return { items, next: after < head ? after : null };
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
