import { randomBytes } from 'node:crypto';
import {
  invalidField,
  OPERATOR,
  seedCommitment,
  SeedReplaced,
  SeedRevealed,
  type Decided,
  type Origin,
  type Refusal,
  type RevealSeed,
} from '@leyline/kernel';
import { currentEpoch, newId, type Epoch, type Seed, type StoredSeed } from '@leyline/store';
import type { PendingCommit } from '../pending/pending-commit.js';

export function newSeed(firstPosition: number, epoch: number, chosen?: string): StoredSeed {
  return {
    firstPosition,
    seed: chosen ?? randomBytes(32).toString('base64url'),
    salt: randomBytes(16).toString('base64url'),
    epoch,
    chosen: chosen !== undefined,
    borrowed: false,
  };
}

/**
 * Whether a seed may have been revealed, or its dice seen, where this world's log does not show it.
 * A chosen seed outlasts a crash, since whoever chose it counts on the same dice.
 */
export function isSpent({ borrowed, chosen, epoch }: StoredSeed, { current, lastRestore }: Epoch): boolean {
  return borrowed || epoch < (chosen ? lastRestore : current);
}

async function seedAfter(
  { simulation, log }: PendingCommit,
  used: StoredSeed,
  chosen?: string,
): Promise<StoredSeed> {
  const { current } = await currentEpoch(log.sql);
  return newSeed(simulation.position + 1, Math.max(current, used.epoch), chosen);
}

/** The old seed stays sealed: the database that was copied may still be rolling with it. */
export async function replaceSeed(pending: PendingCommit, used: StoredSeed): Promise<void> {
  const next = await seedAfter(pending, used);
  const replaced = SeedReplaced({
    cause: used.borrowed ? 'import' : 'restore',
    seedCommitment: seedCommitment(next.seed, next.salt),
  });
  await pending.run(() => pending.simulation.announce(replaced, { commandId: newId(), actor: OPERATOR.id }));
  pending.changeSeed(next);
}

function opened({ seed, salt, firstPosition }: Seed): Seed {
  return { firstPosition, seed, salt };
}

/** A borrowed seed is never revealed, and not even compared with `nextSeed`, which would let a Judge guess it. */
export async function decideRevealSeed(
  pending: PendingCommit,
  { nextSeed, replaced }: RevealSeed,
  origin: Origin,
): Promise<Decided | Refusal> {
  const seeds = await pending.log.seeds();
  const own = seeds.filter(({ borrowed }) => !borrowed);
  const used = seeds.at(-1);
  if (!used) throw new Error('The world has no seed.');
  if (own.some(({ seed }) => seed === nextSeed))
    return invalidField('nextSeed', 'must differ from every seed that this world has used');
  const next = await seedAfter(pending, used, nextSeed);
  const sealed = replaced ? await pending.log.sealedAmong(seeds) : undefined;
  const result = {
    ...opened(used),
    ...(sealed && { replaced: sealed.filter((each) => each !== used && !each.borrowed).map(opened) }),
    seedCommitment: seedCommitment(next.seed, next.salt),
  };
  const events = await pending.run(() => pending.simulation.announce(SeedRevealed(result), origin));
  pending.changeSeed(next);
  return { result, events };
}
