import { openingRank, Refusal, RULES_STREAM, type EventData, type Origin } from '@leyline/kernel';
import { checkNotAdvancing } from '../advance/advance.js';
import type { PendingCommit } from '../pending/pending-commit.js';
import type { DecidedCommand } from '../pending/submission.js';
import { UnitOfWork } from './unit-of-work.js';

/** A command that is made of others. Its steps are recorded, read and undone as one, or not at all. */
export abstract class Compound {
  /** For the journal. */
  abstract readonly name: string;

  /** What a repeat under the same idempotency key must match. */
  abstract digest(): EventData;

  /** Gives the result. It runs again from the start if another instance writes to the world meanwhile. */
  abstract decide(work: UnitOfWork): Promise<EventData | Refusal>;
}

/** It must have the commit to itself. */
export async function decideCompound(
  pending: PendingCommit,
  compound: Compound,
  origin: Origin,
): Promise<DecidedCommand | Refusal> {
  const { simulation } = pending;
  await pending.load([RULES_STREAM]);
  const [start, rank] = [simulation.mark(), openingRank(simulation.position + 1, origin.commandId)];
  const result = checkNotAdvancing(pending) ?? (await compound.decide(new UnitOfWork(pending, origin)));
  if (result instanceof Refusal) {
    simulation.takeBack(start);
    return result;
  }
  return { result, events: simulation.join(start), rank };
}
