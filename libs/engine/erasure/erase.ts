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
import type { PendingCommit } from '../pending/pending-commit.js';

/** It reads the stored log, so it must have the commit to itself. The world's other commands wait. */
export async function erase(
  pending: PendingCommit,
  { character }: EraseCharacter,
  call: CommandCall,
  origin: Origin,
): Promise<Decided | Refusal> {
  const { simulation, log } = pending;
  const { position, time } = simulation;
  const archive = new StoredArchive(log, { position, time });
  const erasure = checkNotAdvancing(pending) ?? (await workOutErasure(log.ruleset, archive, character));
  if (erasure instanceof Refusal) return erasure;
  await pending.load([WORLD_STREAM, ...erasure.states.map(({ stream }) => stream)]);
  pending.erasure = erasure;
  announceErasure(simulation, erasure, origin);
  return pending.run(() => concludeErasure(simulation, call, origin));
}
