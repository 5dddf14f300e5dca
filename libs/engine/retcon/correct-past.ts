import {
  checkRefused,
  appendRetcon,
  Refusal,
  WORLD_STREAM,
  workOutRetcon,
  type Change,
  type Correction,
  type Decided,
  type Origin,
  type Retcon,
} from '@leyline/kernel';
import { newId, StoredArchive } from '@leyline/store';
import { checkNotAdvancing } from '../advance/advance.js';
import type { PendingCommit } from '../pending/pending-commit.js';

/** What some changes come to, in the world as a commit found it. It reads nothing past that head. */
export async function workOut(
  pending: PendingCommit,
  changes: readonly Change[],
  origin: Origin,
): Promise<Correction | Refusal> {
  const { position, time } = pending.simulation;
  const archive = new StoredArchive(pending.log, { position, time }, pending.unwrittenTick);
  return (
    checkNotAdvancing(pending) ??
    (await workOutRetcon(pending.conditions, archive, { changes, origin, newCommandId: () => newId() }))
  );
}

/** It must have the commit to itself. The world's other commands wait, and are decided on the corrected world. */
export async function correctPast(
  pending: PendingCommit,
  command: Retcon,
  origin: Origin,
): Promise<Decided | Refusal> {
  const correction = await workOut(pending, command.changes, origin);
  if (correction instanceof Refusal) return correction;
  const refusal = checkRefused(correction, command);
  if (refusal) return refusal;
  await pending.load([WORLD_STREAM, ...correction.states.map(({ stream }) => stream)]);
  const { result, events, ...journal } = appendRetcon(pending.simulation, correction, command.reason, origin);
  Object.assign(pending.journal, journal, { entries: pending.journal.entries.concat(journal.entries) });
  await pending.log.pause();
  return { result, events };
}
