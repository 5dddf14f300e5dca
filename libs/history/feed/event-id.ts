import { refuse, type FieldType, type Refusal } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import { Type } from '@sinclair/typebox';

const EVENT_ID = /^\d{1,15}(\/\d{1,15})?$/;

export const eventIdText: FieldType = {
  schema: Type.String({ pattern: EVENT_ID.source }),
  expected: 'an id that the feed gave: a position',
  holds: (value) => typeof value === 'string' && EVENT_ID.test(value),
};

/** An `EventSource` resumes by this alone, so in a world that has a deleted one's id it must say which of them it is of. */
export function eventIdAt({ incarnation }: KnownWorld, position: number): string {
  return incarnation > 0 ? `${position}/${incarnation}` : String(position);
}

export function positionOfEventId(eventId: string, { incarnation }: KnownWorld): number | Refusal {
  const [position = 0, of = 0] = eventId.split('/').map(Number);
  if (of === incarnation) return position;
  return refuse(
    'history-lost',
    'Last-Event-ID is of another world, which had this id and was deleted. Read the world afresh, and follow it from there.',
  );
}
