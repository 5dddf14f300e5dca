import {
  announceErasure,
  concludeErasure,
  Refusal,
  WORLD_STREAM,
  workOutErasure,
  type CommandCall,
  type Decided,
  type EraseCharacter,
  type Origin,
} from '@leyline/kernel';
import { StoredArchive } from '@leyline/store';
import { checkNotAdvancing } from '../advance/advance.js';
import type { Batch } from '../batch/batch.js';

/** It reads the stored log, so it must have the batch to itself. The world's other commands wait. */
export async function erase(
  batch: Batch,
  { character }: EraseCharacter,
  call: CommandCall,
  origin: Origin,
): Promise<Decided | Refusal> {
  const { simulation, log } = batch;
  const { position, time } = simulation;
  const archive = new StoredArchive(log, { position, time });
  const erasure = checkNotAdvancing(batch) ?? (await workOutErasure(log.ruleset, archive, character));
  if (erasure instanceof Refusal) return erasure;
  await batch.load([WORLD_STREAM, ...erasure.states.map(({ stream }) => stream)]);
  batch.erasure = erasure;
  announceErasure(simulation, erasure, origin);
  return batch.run(() => concludeErasure(simulation, call, origin));
}
