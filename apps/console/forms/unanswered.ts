import { isPassing, randomKey } from '@leyline/client';
import { slotIn } from '../parts/slots.js';

/** Whether this tab has made a request and not learnt what came of it. */
export function isUnanswered(request: string): boolean {
  return sessionStorage.getItem(slotIn('unanswered', request)) !== null;
}

/** Gives a request one idempotency key until it has an answer, even if the page is left or reloaded meanwhile. */
export async function withKey<Answer>(
  request: string,
  send: (key: string) => Promise<Answer>,
): Promise<Answer> {
  const slot = slotIn('unanswered', request);
  const key = sessionStorage.getItem(slot) ?? randomKey();
  sessionStorage.setItem(slot, key);
  try {
    const answer = await send(key);
    sessionStorage.removeItem(slot);
    return answer;
  } catch (error) {
    if (!isPassing(error)) sessionStorage.removeItem(slot);
    throw error;
  }
}
