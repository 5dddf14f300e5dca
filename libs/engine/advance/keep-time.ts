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
import type { PendingCommit } from '../pending/pending-commit.js';
import { advanceTo } from './advance.js';

// A commit has one real moment, and its commands take place at the game time of that. The ticks that bring it there
// are commands like the timekeeper's, so that undo, retcon and consumers know of only one way in which time passes.

const newOrigin = (): Origin => ({ commandId: newId(), actor: OPERATOR.id });

function worldIn({ simulation }: PendingCommit): World {
  const world = stateIn(World, simulation.entry(WORLD_STREAM));
  if (!world) throw new Error('The world has no events.');
  return world;
}

/** Asks the database for the real time, unless that makes no difference. The world's own stream must be loaded. */
export async function readClock(pending: PendingCommit, isToBeSet: boolean): Promise<void> {
  if (!isToBeSet && worldIn(pending).clock.mode === 'paused') return;
  pending.clock = await pending.log.storedClock();
  pending.simulation.realTime = pending.clock.now;
}

/** As the commit has left it so far. `due` may be of a timer that has since gone. */
function readingOf(pending: PendingCommit): ClockReading | undefined {
  if (!pending.clock) return undefined;
  const { clock, keptUntil } = worldIn(pending);
  const { time } = pending.simulation;
  const reading = { ...pending.clock, clock, keptUntil, time, isAdvancing: pending.job !== null };
  return tickOwed(reading) && { ...reading, due: Math.min(reading.due ?? Infinity, pending.soonestDue) };
}

/** Gives whether anything happened in it. What does not fit in one chunk goes on as a job. */
async function runTick(pending: PendingCommit, tick: Tick): Promise<boolean> {
  const [origin, after] = [newOrigin(), pending.simulation.position];
  const { job } = await advanceTo(pending, tick.to, origin, tick.keeps.to);
  if (job.state === 'done') pending.forgetJob(job);
  pending.journal.entries.push(tickEntry(origin.commandId, tick, after, pending.simulation));
  return job.state === 'running' || job.eventCount > 1;
}

/**
 * Makes happen what has fallen due, and says whether anything had. That is the clock's doing, so it stands whatever
 * becomes of the next command. A timer that throws is left for the timekeeper to report, and the clock waits before it.
 */
export async function fireWhatIsDue(pending: PendingCommit): Promise<boolean> {
  const reading = readingOf(pending);
  const tick = reading && tickOwed(reading);
  if (!tick || (reading.due ?? Infinity) > tick.to) return false;
  const takeBack = pending.savepoint();
  const hasFired = await runTick(pending, tick).catch((error: unknown) => {
    if (error instanceof DatabaseUnavailable) throw error;
    return false;
  });
  if (!hasFired) takeBack();
  return hasFired;
}

/** Records the time that has passed with nothing due. */
export function passIdleTime(pending: PendingCommit): void {
  const reading = readingOf(pending);
  const tick = reading && idleTick(reading);
  if (!tick) return;
  const { simulation } = pending;
  const [origin, after] = [newOrigin(), simulation.position];
  const { from, to, keeps } = tick;
  simulation.announce(TimeAdvanced({ from, to, keptUntil: keeps.to }), origin, to);
  pending.unwrittenTick = tickEntry(origin.commandId, tick, after, simulation);
  pending.journal.entries.push(pending.unwrittenTick);
}

/** Has an advance under way go as much further as real time owes the world, which setting its clock would drop. */
export function lengthenAdvance(pending: PendingCommit): void {
  const { job } = pending;
  if (!job || !pending.clock) return;
  const world = worldIn(pending);
  const keptUntil = Math.max(world.keptUntil, job.keptUntil ?? 0);
  const tick = tickOwed({
    ...pending.clock,
    clock: world.clock,
    keptUntil,
    time: job.to,
    isAdvancing: false,
  });
  if (tick) pending.saveJob({ ...job, to: tick.to });
}

/** Passes again the time that an undo has gone back over. Its real time is settled already. */
export async function passTimeAgain(pending: PendingCommit, to: number): Promise<void> {
  const { keptUntil } = worldIn(pending);
  await runTick(pending, { from: pending.simulation.time, to, keeps: { from: keptUntil, to: keptUntil } });
}
