import { tasksIn, type Admission } from '@leyline/platform';
import type { EventFilter } from '../event-filter.js';
import { eventsAfter, FeedPage, type FeedCursor } from './feed-page.js';

/** A listener who starts further behind than this shares its pages with no one, so they are long work. */
export const BACKLOG = 1000;

/** A page as one listener gets it. */
export interface ListenerPage {
  readonly start: FeedCursor;
  readonly end: FeedCursor;
  readonly text: Uint8Array;
}

async function passageAfter(
  { world, caller }: Admission,
  { after, filter }: { after: number; filter: EventFilter },
): Promise<ListenerPage> {
  const { start, events } = await eventsAfter(world.log, after, BACKLOG);
  const page = new FeedPage(world, events, start);
  return { start, end: page.end, text: await page.for(caller, filter) };
}

const task = tasksIn('libs/history/feed/backlog.js');

export const readBacklog = task('backlog', passageAfter);
