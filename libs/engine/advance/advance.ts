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
import { EVENTS_A_BATCH, type Batch } from '../batch/batch.js';

export function checkNotAdvancing({ job }: Batch): Refusal | undefined {
  if (!job) return undefined;
  return refuse('advance-running', 'Time is advancing already. Wait for that to end, or cancel it.');
}

/** The game time since which the clock has moved only by itself. No reader could name the very second that it shows. */
function runningSince({ clock, simulation }: Batch): number {
  if (clock?.clock.mode !== 'running') return simulation.time;
  const moved = simulation.events.findLast((event) => event.stream === WORLD_STREAM && !isTick(event));
  return moved?.time ?? clock.runningSince;
}

/** Where an advance that began now would end. */
export async function targetOf(batch: Batch, command: AdvanceTime): Promise<number | Refusal> {
  const { calendar } = await batch.run(() => batch.simulation.rules);
  const { time } = batch.simulation;
  const to = advanceTarget(command, time, calendar, command.keeps ? time : runningSince(batch));
  return to instanceof Refusal && to.code === 'invalid-request' ? to : (checkNotAdvancing(batch) ?? to);
}

/** Of two timekeepers that settle the same real time, or of one and a Judge who sets the clock, the first wins. */
async function checkKeeping(batch: Batch, { keeps }: AdvanceTime): Promise<Refusal | undefined> {
  if (!keeps) return undefined;
  const world = stateIn(World, await batch.run(() => batch.simulation.entry(WORLD_STREAM)));
  if (world?.keptUntil === keeps.from && world.clock.mode !== 'paused') return undefined;
  return refuse('time-moved', 'The clock has been kept, or set anew, since that was worked out.');
}

export async function beginAdvance(
  batch: Batch,
  command: AdvanceTime,
  origin: Origin,
): Promise<(Decided & { job: Job }) | Refusal> {
  const to = (await checkKeeping(batch, command)) ?? (await targetOf(batch, command));
  return to instanceof Refusal ? to : advanceTo(batch, to, origin, command.keeps?.to);
}

/** The first chunk is part of the command, so a short advance is one transaction like any other command. */
export async function advanceTo(
  batch: Batch,
  to: number,
  origin: Origin,
  keptUntil: number | undefined,
): Promise<Decided & { job: Job }> {
  const { time, position, events } = batch.simulation;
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
  batch.saveJob(begun);
  const job = await runChunk(batch, begun, EVENTS_A_BATCH);
  return { result: { from: time, to }, events: events.slice(eventsBefore), job };
}

export async function continueAdvance(batch: Batch, events: number): Promise<void> {
  const { job } = batch;
  if (job) await runChunk(batch, job, events);
}

/** The advance still fires what is due at the time that it has reached, so that no timer is left in the past. */
export function decideCancelAdvance(batch: Batch, command: CancelAdvance): Decided | Refusal {
  const { job, simulation } = batch;
  if (!job || (command.job !== undefined && command.job !== job.id)) {
    return refuse('not-advancing', `${job ? 'That' : 'No'} advance is ${job ? 'not ' : ''}under way.`);
  }
  batch.saveJob({ ...job, to: simulation.time, cancelled: true });
  return { result: { job: job.id, to: simulation.time }, events: [] };
}

/** A tick settles its real time all the same, or the part that has passed would be owed again. */
export async function failAdvance(batch: Batch): Promise<void> {
  const { job, jobOrigin, simulation } = batch;
  if (!job || !jobOrigin) return;
  const { from, keptUntil } = job;
  if (keptUntil !== undefined)
    await batch.run(() =>
      simulation.announce(TimeAdvanced({ from, to: simulation.time, keptUntil }), jobOrigin),
    );
  batch.saveJob({ ...(batch.job ?? job), state: 'failed' });
}

async function runChunk(batch: Batch, job: Job, events: number): Promise<Job> {
  const { simulation } = batch;
  const { from, to, keptUntil } = job;
  const origin = { commandId: job.id, actor: job.actor };
  const due = await batch.dueTimers(to, events);
  await batch.load([WORLD_STREAM, ...due.timers.map(({ stream }) => stream)]);
  const advance = simulation.advance({ from, to, ...(keptUntil && { keptUntil }) }, due);
  const finished = await batch.run(() => advance.run(origin, events));
  batch.reached = advance.reached();
  const reached: Job = { ...(batch.job ?? job), state: finished ? 'done' : 'running' };
  batch.saveJob(reached);
  return reached;
}
