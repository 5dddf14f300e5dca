import { timingSafeEqual } from 'node:crypto';
import type { Admission } from '../admission.js';
import { hashOf } from '../hash.js';
import type { OperatorKey } from './operator-key.js';

const LIFETIME_MS = 60_000;

interface Claim {
  readonly world: string;
  readonly caller: string;
  readonly actingAs?: string;
}

/** A browser's EventSource cannot send a header, and an address ends up in logs, so this stands in for a token briefly. */
export function issueTicket(
  { world, caller, actingAs = '' }: Admission,
  key: OperatorKey,
): { ticket: string; expiresAt: string } {
  const expires = Date.now() + LIFETIME_MS;
  const claim = [world.id, caller.id, actingAs, expires].join('.');
  return { ticket: `${claim}.${key.sign(claim)}`, expiresAt: new Date(expires).toISOString() };
}

export function readTicket(ticket: string, key: OperatorKey): Claim | undefined {
  const [world = '', caller = '', actingAs = '', expires = ''] = ticket.split('.');
  const claim = [world, caller, actingAs, expires].join('.');
  const isSigned = timingSafeEqual(
    Buffer.from(hashOf(ticket)),
    Buffer.from(hashOf(`${claim}.${key.sign(claim)}`)),
  );
  return isSigned && Number(expires) > Date.now()
    ? { world, caller, actingAs: actingAs || undefined }
    : undefined;
}
