import { isDeepStrictEqual } from 'node:util';
import { invalidField, isStorableText, quote, refuse, type Refusal } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import type { FastifyRequest } from 'fastify';

const LONGEST_KEY = 255;

export const KeyHeader = Type.Object({
  'Idempotency-Key': Type.Optional(
    Type.String({ description: 'The same key and body again record nothing, and give the first reply' }),
  ),
});

export function keyIn({ headers }: FastifyRequest): string | undefined {
  return headers['idempotency-key']?.toString();
}

export function checkKey(key: string | undefined, path = 'Idempotency-Key'): Refusal | undefined {
  if (key === undefined || (key !== '' && key.length <= LONGEST_KEY && isStorableText(key))) return undefined;
  return invalidField(path, `must be text of 1 to ${LONGEST_KEY} characters`);
}

/** Storing a body turns -0 into 0, so both are compared as they would be stored. */
export function isSameJson(first: unknown, second: unknown): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(first)), JSON.parse(JSON.stringify(second)));
}

export function keyReused(key: string): Refusal {
  return refuse(
    'idempotency-key-reused',
    `The key ${quote(key)} was used for another request or body. Give each request its own key.`,
  );
}
