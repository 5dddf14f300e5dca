import { Type } from '@sinclair/typebox';
import { defineEvent, type NewEvent } from './event.js';

export const Restored = Type.Object({
  toVersion: Type.Integer({ minimum: 0 }),
  commandId: Type.String({ description: 'The command undone, or the retcon' }),
  cause: Type.Optional(Type.Literal('retcon', { description: 'Its corrected events follow' })),
  recreated: Type.Optional(
    Type.Literal(true, { description: 'What they create is the same thing, corrected' }),
  ),
  secretFrom: Type.Optional(
    Type.Integer({ description: 'What it takes back, from this position on, was hidden and stays so' }),
  ),
});

/**
 * It names an earlier version instead of holding that state, because the shape of a state is no storage
 * format. So no reducer can apply it: `Replay` does, from the stream's own past.
 */
export const StateRestored = defineEvent(
  'StateRestored',
  'An undo or a retcon put the aggregate back as it was at an earlier version; at version 0, it no longer exists.',
  Restored.properties,
  {
    // On an aggregate that has no owner, that is all who can read it.
    shownTo: { owner: ['toVersion', 'commandId', 'cause', 'recreated'] },
    tell({ toVersion, cause, recreated }, { subject }) {
      if (toVersion === 0 && !recreated) return `The creation of ${subject} was taken back.`;
      return cause ? `The past of ${subject} was corrected.` : `That put ${subject} back as before.`;
    },
  },
);

/** The version that an event restores, if it is a StateRestored. */
export function restoredVersion({ type, data }: NewEvent): number | undefined {
  return type === StateRestored.type ? Number(data.toVersion) : undefined;
}
