import { newSeed } from '@leyline/engine';
import { seedCommitment, type NewEvent, type Head } from '@leyline/kernel';
import type { Seed, StagedWorld, StoredSeed } from '@leyline/store';
import type { Filled } from './staging.js';

/** A history that a staged world has been given, and the seeds that came with it. */
export interface Copy {
  readonly head: Head;
  readonly seeds: readonly (Seed & { readonly chosen?: boolean })[];
  /** Of the new world. */
  readonly epoch: number;
}

/** A sealed seed that starts before `ownFrom` remains the secret of the world that it came from. */
async function inherited(
  { log }: StagedWorld,
  { seeds, epoch }: Copy,
  ownFrom: number,
): Promise<StoredSeed[]> {
  const sealed = new Set(await log.sealedAmong(seeds));
  return seeds.map((each) => ({
    ...each,
    epoch,
    chosen: each.chosen ?? false,
    borrowed: each.firstPosition < ownFrom && sealed.has(each),
  }));
}

/** Ends a copied history with an event that commits to a seed of the new world's own. */
export async function withFreshSeed(
  staged: StagedWorld,
  copy: Copy,
  announcement: (seedCommitment: string) => NewEvent,
  chosen?: string,
): Promise<Filled> {
  const { position } = copy.head;
  const seed = newSeed(position + 1, copy.epoch, chosen);
  const seeds = [...(await inherited(staged, copy, seed.firstPosition)), seed];
  const head = await staged.announce(announcement(seedCommitment(seed.seed, seed.salt)), copy.head);
  return { head, seeds, inherited: position };
}

/** Has a world that is being moved go on with its seeds, which are those from `ownFrom`. */
export async function withSameSeed(staged: StagedWorld, copy: Copy, ownFrom: number): Promise<Filled> {
  return { head: copy.head, seeds: await inherited(staged, copy, ownFrom), inherited: copy.head.position };
}
