import { isPassing, pause, type FeedState, type World, type WorldEvent } from '@leyline/client';
import { takeTurns } from './feed-turn.js';

const POLL_MS = 1500;

interface Listening {
  readonly after: number;
  /** Of the last event that the tab has, if it has any. */
  readonly bookmark: () => string | undefined;
  readonly onState: (state: FeedState) => void;
  readonly signal: AbortSignal;
}

/** As a feed, but it holds no connection between its questions. */
async function* poll(
  world: World,
  { after, bookmark, onState, signal }: Listening,
): AsyncGenerator<WorldEvent> {
  // eslint-disable-next-line @typescript-eslint/no-confusing-void-expression -- every round ends with the pause
  for (let seen = after; !signal.aborted; await pause(POLL_MS, signal)) {
    try {
      const { position } = await world.describe({ signal });
      onState('live');
      if (position < seen) throw new Error('The world has been put back to an earlier moment.');
      if (position === seen) continue;
      const query = { after: seen, bookmark: bookmark(), limit: 1000, sentences: true, signal };
      for await (const event of world.history.events(query)) {
        seen = event.position;
        world.observe(seen);
        yield event;
      }
      // What this caller may not see need not be searched again.
      seen = Math.max(seen, position);
    } catch (error) {
      if (error === signal.reason) return;
      if (!isPassing(error)) throw error;
      onState('reconnecting');
    }
  }
}

/** Each event once and in order, with its sentence: from a feed while it is this tab's turn, and else by polling. */
export async function* newsOf(
  world: World,
  { after, bookmark, onState, signal }: Listening,
): AsyncGenerator<WorldEvent> {
  const turn = takeTurns(signal);
  for (let seen = after; !signal.aborted;) {
    const { hasFeed, ended } = turn();
    const listening = { after: seen, bookmark, onState, signal: AbortSignal.any([signal, ended]) };
    for await (const event of hasFeed
      ? world.feed({ ...listening, bookmark: bookmark(), sentences: true })
      : poll(world, listening)) {
      seen = event.position;
      yield event;
    }
  }
}
