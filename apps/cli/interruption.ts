import { Failure } from './failure.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Lets work that has something to clear up, or to say, hear Ctrl-C as an abort. */
export async function interruptible<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  reason = new Failure('interrupted', 'Interrupted.'),
): Promise<Result> {
  const controller = new AbortController();
  const abort = () => controller.abort(reason);
  for (const name of SIGNALS) process.once(name, abort);
  try {
    return await work(controller.signal);
  } catch (error) {
    throw controller.signal.aborted ? reason : error;
  } finally {
    for (const name of SIGNALS) process.off(name, abort);
  }
}
