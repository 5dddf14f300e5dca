import { Refusal } from '@leyline/kernel';
import type { TaskContext } from '@leyline/platform';
import { ensureIndexed, Signals } from '@leyline/store';
import { Registry } from 'prom-client';
import { AggregateCache } from '../pending/aggregate-cache.js';
import type { Outcome, Submission } from '../pending/submission.js';
import { EngineMetrics } from '../metrics.js';
import { WorldWriter } from './world-writer.js';

/** A commit holds all that it loads, and this writer has only one. */
const CACHE_SIZE = 100;

/**
 * Decides and commits one long command inside a task, as another instance would. `Writers.runApart` keeps the world's
 * own writer out of its way, and tells of the commit. Of the events, it gives only the first few.
 */
export async function submitApart(
  { world, database }: TaskContext,
  submission: Submission,
  mostEvents: number,
): Promise<Outcome> {
  // The writer would do this and the command in one transaction, which cannot take turns.
  await ensureIndexed(database, world.log);
  const unheard = { signals: new Signals(), metrics: new EngineMetrics(new Registry(), database) };
  const writer = new WorldWriter(world, { database, cache: new AggregateCache(CACHE_SIZE), ...unheard }, 1);
  // A task may be run twice, so the writer looks for the id in the journal.
  const outcome = await writer.submit(submission, { inDoubt: true }).finally(() => writer.stop());
  return outcome instanceof Refusal
    ? outcome
    : { entry: outcome.entry, events: outcome.events?.slice(0, mostEvents) };
}
