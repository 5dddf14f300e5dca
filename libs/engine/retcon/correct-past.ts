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
import type { Batch } from '../batch/batch.js';

/** What some changes come to, in the world as a batch found it. It reads nothing past that head. */
export async function workOut(
  batch: Batch,
  changes: readonly Change[],
  origin: Origin,
): Promise<Correction | Refusal> {
  const { position, time } = batch.simulation;
  const archive = new StoredArchive(batch.log, { position, time }, batch.unwrittenTick);
  return (
    checkNotAdvancing(batch) ??
    (await workOutRetcon(batch.conditions, archive, { changes, origin, newCommandId: () => newId() }))
  );
}

/** It must have the batch to itself. The world's other commands wait, and are decided on the corrected world. */
export async function correctPast(batch: Batch, command: Retcon, origin: Origin): Promise<Decided | Refusal> {
  const correction = await workOut(batch, command.changes, origin);
  if (correction instanceof Refusal) return correction;
  const refusal = checkRefused(correction, command);
  if (refusal) return refusal;
  await batch.load([WORLD_STREAM, ...correction.states.map(({ stream }) => stream)]);
  const { result, events, ...journal } = appendRetcon(batch.simulation, correction, command.reason, origin);
  Object.assign(batch.journal, journal, { entries: batch.journal.entries.concat(journal.entries) });
  await batch.log.pause();
  return { result, events };
}
