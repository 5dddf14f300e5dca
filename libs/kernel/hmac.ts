import { createHmac, hash } from 'node:crypto';

const BLOCK = 64;
const INNER_PAD = 0x36;
const OUTER_PAD = 0x5c;
const LONGEST_TEXT = 256;
const MOST_BYTES_A_CHARACTER = 3;

const input = Buffer.alloc(BLOCK + LONGEST_TEXT * MOST_BYTES_A_CHARACTER);

function maskKey(pad: number): void {
  for (let index = 0; index < BLOCK; index++) input[index] = (input[index] ?? 0) ^ pad;
}

/**
 * HMAC-SHA256, in hexadecimal. Making and collecting the object of `createHmac` costs more than hashing a short text,
 * so such a text gets the two hashes that define an HMAC.
 */
export function hmacSha256(key: string, text: string): string {
  if (text.length > LONGEST_TEXT || Buffer.byteLength(key) > BLOCK)
    return createHmac('sha256', key).update(text).digest('hex');
  input.fill(0, input.write(key), BLOCK);
  maskKey(INNER_PAD);
  const inner = hash('sha256', input.subarray(0, BLOCK + input.write(text, BLOCK)), 'binary');
  maskKey(INNER_PAD ^ OUTER_PAD);
  return hash('sha256', input.subarray(0, BLOCK + input.write(inner, BLOCK, 'binary')), 'hex');
}
