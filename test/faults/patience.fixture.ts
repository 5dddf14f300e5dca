import { eventually } from '../services/index.js';

/** Far longer than any scenario takes, so that a crowded machine fails nothing. */
export const SCENARIO_TIMEOUT_MS = 600_000;

export function until<T>(check: () => T | Promise<T>): Promise<T> {
  return eventually(check, { timeoutMs: 120_000, intervalMs: 100 });
}

/** Waits until a count is at least `by` more than it is now. */
export async function untilRisen(count: () => number | Promise<number>, by = 1): Promise<void> {
  const wanted = (await until(count)) + by;
  await until(async () => {
    const reached = await count();
    if (reached < wanted) throw new Error(`${String(count)} is ${reached}, short of ${wanted}.`);
  });
}
