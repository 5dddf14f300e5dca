import {
  idleTick,
  OPERATOR,
  stateIn,
  tickEntry,
  tickOwed,
  TimeAdvanced,
  World,
  WORLD_STREAM,
  type ClockReading,
  type Origin,
  type Tick,
} from '@leyline/kernel';
import { DatabaseUnavailable, newId } from '@leyline/store';
import type { Batch } from '../batch/batch.js';
import { advanceTo } from './advance.js';

// A batch has one real moment, and its commands take place at the game time of that. The ticks that bring it there
// are commands like the timekeeper's, so that undo, retcon and consumers know of only one way in which time passes.

const newOrigin = (): Origin => ({ commandId: newId(), actor: OPERATOR.id });

function worldIn({ simulation }: Batch): World {
  const world = stateIn(World, simulation.entry(WORLD_STREAM));
  if (!world) throw new Error('The world has no events.');
  return world;
}

/** Asks the database for the real time, unless that makes no difference. The world's own stream must be loaded. */
export async function readClock(batch: Batch, isToBeSet: boolean): Promise<void> {
  if (!isToBeSet && worldIn(batch).clock.mode === 'paused') return;
  batch.clock = await batch.log.storedClock();
  batch.simulation.realTime = batch.clock.now;
}

/** As the batch has left it so far. `due` may be of a timer that has since gone. */
function readingOf(batch: Batch): ClockReading | undefined {
  if (!batch.clock) return undefined;
  const { clock, keptUntil } = worldIn(batch);
  const { time } = batch.simulation;
  const reading = { ...batch.clock, clock, keptUntil, time, isAdvancing: batch.job !== null };
  return tickOwed(reading) && { ...reading, due: Math.min(reading.due ?? Infinity, batch.soonestDue) };
}

/** Gives whether anything happened in it. What does not fit in one chunk goes on as a job. */
async function runTick(batch: Batch, tick: Tick): Promise<boolean> {
  const [origin, after] = [newOrigin(), batch.simulation.position];
  const { job } = await advanceTo(batch, tick.to, origin, tick.keeps.to);
  if (job.state === 'done') batch.forgetJob(job);
  batch.journal.entries.push(tickEntry(origin.commandId, tick, after, batch.simulation));
  return job.state === 'running' || job.eventCount > 1;
}

/**
 * Makes happen what has fallen due, and says whether anything had. That is the clock's doing, so it stands whatever
 * becomes of the next command. A timer that throws is left for the timekeeper to report, and the clock waits before it.
 */
export async function fireWhatIsDue(batch: Batch): Promise<boolean> {
  const reading = readingOf(batch);
  const tick = reading && tickOwed(reading);
  if (!tick || (reading.due ?? Infinity) > tick.to) return false;
  const takeBack = batch.savepoint();
  const hasFired = await runTick(batch, tick).catch((error: unknown) => {
    if (error instanceof DatabaseUnavailable) throw error;
    return false;
  });
  if (!hasFired) takeBack();
  return hasFired;
}

/** Records the time that has passed with nothing due. */
export function passIdleTime(batch: Batch): void {
  const reading = readingOf(batch);
  const tick = reading && idleTick(reading);
  if (!tick) return;
  const { simulation } = batch;
  const [origin, after] = [newOrigin(), simulation.position];
  const { from, to, keeps } = tick;
  simulation.announce(TimeAdvanced({ from, to, keptUntil: keeps.to }), origin, to);
  batch.unwrittenTick = tickEntry(origin.commandId, tick, after, simulation);
  batch.journal.entries.push(batch.unwrittenTick);
}

/** Has an advance under way go as much further as real time owes the world, which setting its clock would drop. */
export function lengthenAdvance(batch: Batch): void {
  const { job } = batch;
  if (!job || !batch.clock) return;
  const world = worldIn(batch);
  const keptUntil = Math.max(world.keptUntil, job.keptUntil ?? 0);
  const tick = tickOwed({ ...batch.clock, clock: world.clock, keptUntil, time: job.to, isAdvancing: false });
  if (tick) batch.saveJob({ ...job, to: tick.to });
}

/** Passes again the time that an undo has gone back over. Its real time is settled already. */
export async function passTimeAgain(batch: Batch, to: number): Promise<void> {
  const { keptUntil } = worldIn(batch);
  await runTick(batch, { from: batch.simulation.time, to, keeps: { from: keptUntil, to: keptUntil } });
}
