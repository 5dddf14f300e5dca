import { randomBytes } from 'node:crypto';
import {
  invalidField,
  seedCommitment,
  SeedRevealed,
  type Decided,
  type Origin,
  type Refusal,
  type RevealSeed,
} from '@leyline/kernel';
import type { Seed } from '@leyline/store';
import type { Batch } from '../writer/batch.js';

export function newSeed(firstPosition: number, seed = randomBytes(32).toString('base64url')): Seed {
  return { firstPosition, seed, salt: randomBytes(16).toString('base64url') };
}

/** Only the seed in use is revealed. The earlier ones of a fork are its parent's, where they may still be secret. */
export async function revealSeed(
  batch: Batch,
  { nextSeed }: RevealSeed,
  origin: Origin,
): Promise<Decided | Refusal> {
  const used = (await batch.log.seeds()).at(-1);
  if (!used) throw new Error('The world has no seed.');
  if (nextSeed === used.seed) return invalidField('nextSeed', 'must differ from the seed that is revealed');
  const next = newSeed(batch.draft.position + 1, nextSeed);
  const result = { ...used, seedCommitment: seedCommitment(next.seed, next.salt) };
  const events = await batch.run(() => batch.draft.announce(SeedRevealed(result), origin));
  batch.nextSeed = next;
  return { result, events };
}
