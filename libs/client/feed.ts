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

/** Ends when the connection does, for whatever reason, or when its rights change, so that `onState` tells of that. */
async function* messagesOf(
  { body }: Response,
  connection: AbortController,
  signal: AbortSignal,
): AsyncGenerator<string> {
  const reader = body?.pipeThrough(new TextDecoderStream(), { signal }).getReader();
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
    yield* messages.splice(0);
  }
}

/** Each event once and in order, across any number of broken connections, until the signal ends it. */
export async function* follow<Event extends EventEnvelope>(
  transport: Transport,
  { signal, onState, ...options }: FeedOptions,
  onEvent: (event: Event) => void,
): AsyncGenerator<Event, void> {
  const parse: (text: string) => Event = JSON.parse;
  const isOver = () => signal?.aborted === true;
  let { after, bookmark } = options;
  for (let failures = 0; !isOver(); failures++) {
    const connection = new AbortController();
    const either = AbortSignal.any(signal ? [signal, connection.signal] : [connection.signal]);
    try {
      const call = { query: { ...options, after, bookmark }, signal: either, retries: 0 };
      const response = await unlessSilent(transport.open('/history/feed', call), connection);
      after ??= Number(response.headers.get('Leyline-Position'));
      bookmark = response.headers.get('Leyline-Bookmark') ?? bookmark;
      failures = 0;
      onState?.('live');
      for await (const message of messagesOf(response, connection, either)) {
        if (isOver()) return;
        const event = parse(message);
        after = event.position;
        bookmark = bookmarkOf(event);
        onEvent(event);
        yield event;
      }
    } catch (error) {
      if (!either.aborted && !isPassing(error)) throw error;
    } finally {
      connection.abort();
    }
    if (isOver()) return;
    onState?.('reconnecting');
    await pause(backoff(failures), signal);
  }
}
