import { jest } from '@jest/globals';
import { WorldLog } from '@leyline/store';

const { dueTimers } = WorldLog.prototype;

/**
 * Makes the engine of this process cut every advance into many chunks, by handing it the timer index one
 * due time at a time. `during` runs inside each chunk. Returns the function that ends this.
 */
export function shortenChunks(during: (due: number | undefined) => unknown): () => void {
  const spy = jest.spyOn(WorldLog.prototype, 'dueTimers').mockImplementation(async function (
    this: WorldLog,
    ...range
  ) {
    const { timers, more } = await dueTimers.apply(this, range);
    const due = timers[0]?.due;
    await during(due);
    return { timers: timers.filter((each) => each.due === due), more: more || due !== undefined };
  });
  return () => spy.mockRestore();
}
