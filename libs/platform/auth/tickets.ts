import { timingSafeEqual } from 'node:crypto';
import type { Admission } from '../admission.js';
import { hashOf } from '../hash.js';
import type { OperatorKey } from './operator-key.js';

const LIFETIME_MS = 60_000;

/** As much of an admission as it takes to ask whether it would still be let in. */
export interface AdmissionClaim extends Pick<Admission, 'rotations' | 'actingAs'> {
  readonly caller: { readonly id: string };
}

interface Claim extends AdmissionClaim {
  /** Its key: the id may pass to a later world. */
  readonly world: number;
}

/** A browser's EventSource cannot send a header, and an address ends up in logs, so this stands in for a token briefly. */
export function issueTicket(
  { world, caller, rotations = 0, actingAs = '' }: Admission,
  key: OperatorKey,
): { ticket: string; expiresAt: string } {
  const expires = Date.now() + LIFETIME_MS;
  const claim = [world.key, caller.id, rotations, actingAs, expires].join('.');
  return { ticket: `${claim}.${key.sign(claim)}`, expiresAt: new Date(expires).toISOString() };
}

export function readTicket(ticket: string, key: OperatorKey): Claim | undefined {
  const [world = '', caller = '', rotations = '', actingAs = '', expires = ''] = ticket.split('.');
  const claim = [world, caller, rotations, actingAs, expires].join('.');
  const isSigned = timingSafeEqual(
    Buffer.from(hashOf(ticket)),
    Buffer.from(hashOf(`${claim}.${key.sign(claim)}`)),
  );
  return isSigned && Number(expires) > Date.now()
    ? {
        world: Number(world),
        caller: { id: caller },
        rotations: Number(rotations),
        actingAs: actingAs || undefined,
      }
    : undefined;
}
