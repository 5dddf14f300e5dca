import { advanceTime, idIn, IMPORT_ROSTER, kindIn, nullable, Refusal, RosterEntry } from '@leyline/kernel';
import { tasksIn } from '@leyline/platform';
import { Type, type Static } from '@sinclair/typebox';
import type { PendingCommit } from '../pending/pending-commit.js';
import { rehearse } from '../pending/rehearsal.js';
import { planUndo } from './undo.js';

const MOST_LISTED = 100;

const Restored = Type.Object({
  kind: Type.String({ description: 'Such as `character`' }),
  count: Type.Integer(),
  removed: Type.Integer({ description: 'How many of them the command created' }),
  ids: Type.Array(Type.String(), { description: `The first ${MOST_LISTED}` }),
});

export const UndoPreview = Type.Object({
  command: nullable(Type.String(), {
    description: 'Its name. A world from a version 1 export may not know it',
  }),
  eventCount: Type.Integer({ description: 'The events that the command recorded' }),
  from: Type.Integer({ description: 'The time now' }),
  to: Type.Integer({ description: 'The time after the undo' }),
  restored: Type.Array(Restored),
});
export type UndoPreview = Static<typeof UndoPreview>;

/** Names a command and all that its undo would take back. It meets the refusals that the undo would. */
async function preview(pending: PendingCommit, commandId: string): Promise<UndoPreview | Refusal> {
  const plan = await planUndo(pending, commandId);
  if (plan instanceof Refusal) return plan;
  const { footprint, earlier } = plan;
  const kinds = new Set(earlier.map(({ stream }) => kindIn(stream)));
  const restored = [...kinds].map((kind) => {
    const entries = earlier.filter(({ stream }) => kindIn(stream) === kind);
    return {
      kind,
      count: entries.length,
      removed: entries.filter(({ state }) => state === undefined).length,
      ids: entries.slice(0, MOST_LISTED).map(({ stream }) => idIn(stream)),
    };
  });
  const [entry] = await pending.log.journal.entries([commandId]);
  // A version 1 export brings no journal, but the two commands that reach furthest are known by what they did.
  const evident = footprint.movedClock
    ? advanceTime.name
    : kinds.has(RosterEntry.name)
      ? IMPORT_ROSTER
      : undefined;
  const from = pending.simulation.time;
  return {
    command: entry?.name ?? evident ?? null,
    eventCount: footprint.eventCount,
    from,
    to: footprint.movedClock ? footprint.subject.before.time : from,
    restored,
  };
}

const task = tasksIn('libs/engine/undo/preview.js');

export const previewUndo = task(
  'undo-preview',
  ({ database, world }, commandId: string) =>
    rehearse(database, world, (pending) => preview(pending, commandId)),
  { holds: 'everything' },
);
