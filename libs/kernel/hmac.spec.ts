import { createHmac } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { hmacSha256 } from './hmac.js';

describe('an HMAC', () => {
  it.each(['a', 'ë', '龍', '🎲', '\ud800'])(
    'is that of Node, for keys and texts of any length in %j',
    (sign) => {
      for (const key of [65, 64, 63, 33, 32, 22, 21, 17, 16, 1, 0].map((length) => sign.repeat(length))) {
        for (const text of [257, 256, 128, 56, 55, 1, 0].map((length) => sign.repeat(length)))
          expect(hmacSha256(key, text)).toBe(createHmac('sha256', key).update(text).digest('hex'));
      }
    },
  );
});
