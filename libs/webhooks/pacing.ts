import { isRecord } from '@leyline/kernel';
import { parseJson } from '@leyline/platform';
import type { HttpAnswer } from './sender.js';

const FIRST_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 600_000;
const LONGEST_ASKED_MS = 24 * 3_600_000;

/** After so many failures in a row. The jitter keeps webhooks that failed together from coming back together. */
export function backoffMs(failures: number): number {
  return Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (failures - 1)) * (1 - Math.random() / 4);
}

/** How long an answer asks to be left alone: in HTTP's way or in Discord's, which also warns before its limit is passed. */
export function askedWaitMs({ status, headers, body }: HttpAnswer): number | undefined {
  const parsed = status === 429 ? parseJson(Buffer.from(body)) : undefined;
  const retryAfter = status >= 300 ? headers['retry-after'] : undefined;
  const seconds = [
    parsed && 'json' in parsed && isRecord(parsed.json) ? parsed.json.retry_after : undefined,
    retryAfter && (/^[\d.]+$/.test(retryAfter) ? retryAfter : (Date.parse(retryAfter) - Date.now()) / 1000),
    headers['x-ratelimit-remaining'] === '0' ? headers['x-ratelimit-reset-after'] : undefined,
  ]
    .map(Number)
    .find((each) => each > 0);
  return seconds && Math.min(LONGEST_ASKED_MS, seconds * 1000);
}
