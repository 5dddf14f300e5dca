import { Type } from '@sinclair/typebox';
import { defineEvent, type Fact } from './event.js';

/**
 * It names an earlier version instead of holding that state, because the shape of a state is no storage
 * format. So no reducer can apply it: `Replay` does, from the stream's own past.
 */
export const StateRestored = defineEvent(
  'StateRestored',
  'An undo put the aggregate back as it was at an earlier version; at version 0, it no longer exists.',
  { toVersion: Type.Integer({ minimum: 0 }), commandId: Type.String({ description: 'The command undone' }) },
  {
    // On an aggregate that has no owner, that is all who can read it.
    shownTo: { owner: ['toVersion', 'commandId'] },
    tell: ({ toVersion }, { subject }) =>
      toVersion === 0 ? `The creation of ${subject} was taken back.` : `That put ${subject} back as before.`,
  },
);

/** The version that an event restores, if it is a StateRestored. */
export function restoredVersion({ type, data }: Fact): number | undefined {
  return type === StateRestored.type ? Number(data.toVersion) : undefined;
}

/** A StateRestored, by where it stands and where it goes back to. */
export interface Restoration {
  readonly stream: string;
  readonly position: number;
  readonly version: number;
  readonly toVersion: number;
}

/**
 * By stream, the position of the last restoration that left it without an aggregate. Logs of 0.1.0 undo an
 * id's second creation by going back to the undoing of its first, not to version 0.
 */
export function erasuresIn(restorations: readonly Restoration[]): Map<string, number> {
  const erasures = new Map<string, Restoration>();
  for (const restoration of restorations.toSorted((a, b) => a.position - b.position)) {
    const { stream, toVersion } = restoration;
    if (toVersion <= (erasures.get(stream)?.version ?? 0)) erasures.set(stream, restoration);
  }
  return new Map([...erasures].map(([stream, { position }]) => [stream, position]));
}
