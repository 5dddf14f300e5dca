import { createParser } from 'eventsource-parser';
import { isPassing } from './errors.js';
import type { EventEnvelope } from './messages.js';
import type { Abortable, Transport } from './transport.js';
import { backoff, pause } from './waiting.js';

/** The server writes about every 15 seconds, so a longer silence is a dead connection. */
const LONGEST_SILENCE_MS = 30_000;

export type FeedState = 'live' | 'reconnecting';

export interface FeedOptions<Type extends string = string> extends Abortable {
  /** A position. By default, the feed has only what happens once it is live. */
  readonly after?: number;
  /** From `bookmarkOf`. If a restore has lost that event, the feed is refused as `history-lost`. */
  readonly bookmark?: string;
  /** Such as `character/baldur`. */
  readonly stream?: string;
  readonly type?: Type | readonly Type[];
  readonly sentences?: boolean;
  readonly onState?: (state: FeedState) => void;
}

/** Names an event, as its position alone does not once a backup has been restored. */
export function bookmarkOf({ position, commandId }: Pick<EventEnvelope, 'position' | 'commandId'>): string {
  return `${position}/${commandId}`;
}

/** Gives up on a connection that says nothing. Time that the consumer takes does not count. */
async function unlessSilent<Value>(heard: Promise<Value>, connection: AbortController): Promise<Value> {
  const timer = setTimeout(() => connection.abort(), LONGEST_SILENCE_MS);
  try {
    return await heard;
  } finally {
    clearTimeout(timer);
  }
}

/** One connection to the feed. It ends when that does or its rights change, and throws only if it could not be made. */
export async function* connectToFeed<Event extends EventEnvelope>(
  transport: Transport,
  { signal, ...query }: Omit<FeedOptions, 'onState'>,
  onOpen: (headers: Headers) => void,
): AsyncGenerator<Event, void> {
  const parse: (text: string) => Event = JSON.parse;
  const connection = new AbortController();
  const either = AbortSignal.any(signal ? [signal, connection.signal] : [connection.signal]);
  try {
    const opening = transport.open('/history/feed', { query, signal: either, retries: 0 });
    const { headers, body } = await unlessSilent(opening, connection);
    onOpen(headers);
    const reader = body?.pipeThrough(new TextDecoderStream(), { signal: either }).getReader();
    const messages: string[] = [];
    const comments: string[] = [];
    const parser = createParser({
      onEvent: ({ data }) => messages.push(data),
      onComment: (comment) => comments.push(comment),
    });
    while (reader && !comments.splice(0).includes('rights changed')) {
      const chunk = await unlessSilent(reader.read(), connection).catch(() => undefined);
      if (!chunk || chunk.done) return;
      parser.feed(chunk.value);
      for (const message of messages.splice(0)) {
        if (either.aborted) return;
        yield parse(message);
      }
    }
  } catch (error) {
    if (!either.aborted) throw error;
  } finally {
    connection.abort();
  }
}

/** Each event once and in order, across any number of broken connections, until the signal ends it. */
export async function* follow<Event extends EventEnvelope>(
  transport: Transport,
  { signal, onState, ...options }: FeedOptions,
  onEvent: (event: Event) => void,
): AsyncGenerator<Event, void> {
  const isOver = () => signal?.aborted === true;
  let { after, bookmark } = options;
  let failures = 0;
  const onOpen = (headers: Headers) => {
    after ??= Number(headers.get('Leyline-Position'));
    bookmark = headers.get('Leyline-Bookmark') ?? bookmark;
    failures = 0;
    onState?.('live');
  };
  for (; !isOver(); failures++) {
    try {
      for await (const event of connectToFeed<Event>(
        transport,
        { ...options, after, bookmark, signal },
        onOpen,
      )) {
        after = event.position;
        bookmark = bookmarkOf(event);
        onEvent(event);
        yield event;
      }
    } catch (error) {
      if (!isPassing(error)) throw error;
    }
    if (isOver()) return;
    onState?.('reconnecting');
    await pause(backoff(failures), signal);
  }
}
