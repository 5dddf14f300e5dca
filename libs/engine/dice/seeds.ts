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
  const seeds = await batch.log.seeds();
  const used = seeds.at(-1);
  if (!used) throw new Error('The world has no seed.');
  if (seeds.some(({ seed }) => seed === nextSeed))
    return invalidField('nextSeed', 'must differ from every seed that this world has used');
  const next = newSeed(batch.draft.position + 1, nextSeed);
  const result = { ...used, seedCommitment: seedCommitment(next.seed, next.salt) };
  const events = await batch.run(() => batch.draft.announce(SeedRevealed(result), origin));
  batch.nextSeed = next;
  return { result, events };
}
