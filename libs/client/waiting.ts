/** How often work that is under way is asked after. */
export const POLL_MS = 250;

const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 4000;

/** Doubles with each failure, and is spread out so that many clients do not come back together. */
export function backoff(failures: number): number {
  return Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** Ends early, without failing, once the signal is aborted. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener('abort', wake);
  });
}
