import { invalidField, isStorableText, type Refusal } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';

const LONGEST_KEY = 255;

export const KeyHeader = Type.Object({
  'Idempotency-Key': Type.Optional(
    Type.String({ description: 'The same key and body again record nothing' }),
  ),
});

export function checkKey(key: string | undefined): Refusal | undefined {
  if (key === undefined || (key !== '' && key.length <= LONGEST_KEY && isStorableText(key))) return undefined;
  return invalidField('Idempotency-Key', `must be text of 1 to ${LONGEST_KEY} characters`);
}
