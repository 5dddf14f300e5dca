import { invalidField, isStorableText, type Refusal } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import type { FastifyRequest } from 'fastify';
import type { Operation } from './route.js';

const LONGEST_KEY = 255;

export const KeyHeader = Type.Object({
  'Idempotency-Key': Type.Optional(
    Type.String({ description: 'The same key and body again record nothing' }),
  ),
});

export function honoursKey({ headers }: Operation): boolean {
  return 'Idempotency-Key' in (headers?.properties ?? {});
}

export function keyIn({ headers }: FastifyRequest): string | undefined {
  return headers['idempotency-key']?.toString();
}

export function checkKey(key: string | undefined): Refusal | undefined {
  if (key === undefined || (key !== '' && key.length <= LONGEST_KEY && isStorableText(key))) return undefined;
  return invalidField('Idempotency-Key', `must be text of 1 to ${LONGEST_KEY} characters`);
}
