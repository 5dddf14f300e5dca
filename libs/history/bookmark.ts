import { refuse, type FieldType, type Refusal, type WorldEvent } from '@leyline/kernel';
import type { WorldLog } from '@leyline/store';
import { Type } from '@sinclair/typebox';

const BOOKMARK = /^[1-9]\d{0,14}\/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

export const bookmarkText: FieldType = {
  schema: Type.String({ pattern: BOOKMARK.source }),
  expected: 'an event’s position, a slash and its commandId',
  holds: (value) => typeof value === 'string' && BOOKMARK.test(value),
};

/** After a restore a position is used again, so it takes the command's id too to say which event is meant. */
export function bookmarkOf(event: WorldEvent | undefined): string | undefined {
  return event && `${event.position}/${event.commandId}`;
}

export async function bookmarkAt(log: WorldLog, position: number): Promise<string | undefined> {
  const [event] = await log.events.read({ after: position - 1, upTo: position, limit: 1 });
  return bookmarkOf(event);
}

export async function checkBookmark(log: WorldLog, bookmark?: string): Promise<Refusal | undefined> {
  if (bookmark === undefined) return undefined;
  const position = parseInt(bookmark);
  if ((await bookmarkAt(log, position)) === bookmark) return undefined;
  return refuse(
    'history-lost',
    `The event that you heard at position ${position} is not in this world’s log, as happens when a backup is restored, or a world is deleted and its id used again. Read the world afresh, and follow it from there.`,
  );
}
