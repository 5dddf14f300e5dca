import {
  advanceTarget,
  EMPTY_DIGEST,
  isTick,
  Refusal,
  refuse,
  stateIn,
  TimeAdvanced,
  World,
  WORLD_STREAM,
  type AdvanceTime,
  type CancelAdvance,
  type Decided,
  type Origin,
} from '@leyline/kernel';
import type { Job } from '@leyline/store';
import { EVENTS_A_CHUNK, type PendingCommit } from '../pending/pending-commit.js';

export function checkNotAdvancing({ job }: PendingCommit): Refusal | undefined {
  if (!job) return undefined;
  return refuse('advance-running', 'Time is advancing already. Wait for that to end, or cancel it.');
}

/** The game time since which the clock has moved only by itself. No reader could name the very second that it shows. */
function runningSince({ clock, simulation }: PendingCommit): number {
  if (clock?.clock.mode !== 'running') return simulation.time;
  const moved = simulation.events.findLast((event) => event.stream === WORLD_STREAM && !isTick(event));
  return moved?.time ?? clock.runningSince;
}

/** Where an advance that began now would end. */
export async function targetOf(pending: PendingCommit, command: AdvanceTime): Promise<number | Refusal> {
  const { calendar } = await pending.run(() => pending.simulation.rules);
  const { time } = pending.simulation;
  const to = advanceTarget(command, time, calendar, command.keeps ? time : runningSince(pending));
  return to instanceof Refusal && to.code === 'invalid-request' ? to : (checkNotAdvancing(pending) ?? to);
}

/** Of two timekeepers that settle the same real time, or of one and a Judge who sets the clock, the first wins. */
async function checkKeeping(pending: PendingCommit, { keeps }: AdvanceTime): Promise<Refusal | undefined> {
  if (!keeps) return undefined;
  const world = stateIn(World, await pending.run(() => pending.simulation.entry(WORLD_STREAM)));
  if (world?.keptUntil === keeps.from && world.clock.mode !== 'paused') return undefined;
  return refuse('time-moved', 'The clock has been kept, or set anew, since that was worked out.');
}

export async function beginAdvance(
  pending: PendingCommit,
  command: AdvanceTime,
  origin: Origin,
): Promise<(Decided & { job: Job }) | Refusal> {
  const to = (await checkKeeping(pending, command)) ?? (await targetOf(pending, command));
  return to instanceof Refusal ? to : advanceTo(pending, to, origin, command.keeps?.to);
}

/** The first chunk is part of the command, so a short advance is one transaction like any other command. */
export async function advanceTo(
  pending: PendingCommit,
  to: number,
  origin: Origin,
  keptUntil: number | undefined,
): Promise<Decided & { job: Job }> {
  const { time, position, events } = pending.simulation;
  const eventsBefore = events.length;
  const begun: Job = {
    id: origin.commandId,
    actor: origin.actor,
    state: 'running',
    from: time,
    to,
    time,
    firstPosition: position + 1,
    position,
    eventCount: 0,
    cancelled: false,
    digest: EMPTY_DIGEST,
    ...(keptUntil !== undefined && { keptUntil }),
  };
  pending.saveJob(begun);
  const job = await runChunk(pending, begun, EVENTS_A_CHUNK);
  return { result: { from: time, to }, events: events.slice(eventsBefore), job };
}

export async function continueAdvance(pending: PendingCommit, events: number): Promise<void> {
  const { job } = pending;
  if (job) await runChunk(pending, job, events);
}

/** The advance still fires what is due at the time that it has reached, so that no timer is left in the past. */
export function decideCancelAdvance(pending: PendingCommit, command: CancelAdvance): Decided | Refusal {
  const { job, simulation } = pending;
  if (!job || (command.job !== undefined && command.job !== job.id)) {
    return refuse('not-advancing', `${job ? 'That' : 'No'} advance is ${job ? 'not ' : ''}under way.`);
  }
  pending.saveJob({ ...job, to: simulation.time, cancelled: true });
  return { result: { job: job.id, to: simulation.time }, events: [] };
}

/** A tick settles its real time all the same, or the part that has passed would be owed again. */
export async function failAdvance(pending: PendingCommit): Promise<void> {
  const { job, jobOrigin, simulation } = pending;
  if (!job || !jobOrigin) return;
  const { from, keptUntil } = job;
  if (keptUntil !== undefined)
    await pending.run(() =>
      simulation.announce(TimeAdvanced({ from, to: simulation.time, keptUntil }), jobOrigin),
    );
  pending.saveJob({ ...(pending.job ?? job), state: 'failed' });
}

async function runChunk(pending: PendingCommit, job: Job, events: number): Promise<Job> {
  const { simulation } = pending;
  const { from, to, keptUntil } = job;
  const origin = { commandId: job.id, actor: job.actor };
  const due = await pending.dueTimers(to, events);
  await pending.load([WORLD_STREAM, ...due.timers.map(({ stream }) => stream)]);
  const advance = simulation.advance({ from, to, ...(keptUntil && { keptUntil }) }, due);
  const finished = await pending.run(() => advance.run(origin, events));
  pending.reached = advance.reached();
  const reached: Job = { ...(pending.job ?? job), state: finished ? 'done' : 'running' };
  pending.saveJob(reached);
  return reached;
}
