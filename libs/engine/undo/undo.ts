import {
  counted,
  grouped,
  isPutIn,
  isTick,
  notFound,
  rankOf,
  Refusal,
  refuse,
  type Decided,
  type Entry,
  type Head,
  type JournalEntry,
  type Origin,
  type UndoCommand,
  type WorldEvent,
} from '@leyline/kernel';
import { validate as isUuid } from 'uuid';
import { checkNotAdvancing } from '../advance/advance.js';
import { EVENTS_A_CHUNK, type PendingCommit } from '../pending/pending-commit.js';
import { Footprint, type Dependent } from './footprint.js';

// An undo is one transaction, and the world's other commands wait for it.
const FURTHEST_BACK = 500_000;
/** The largest roster changes a sheet and a roster entry for each of its 20,000 rows. */
const MOST_RESTORED = 50_000;
const MOST_LISTED = 100;

const ALREADY_UNDONE = refuse('already-undone', 'That command has been undone already.');

function tooLarge(what: string, first: number): Refusal {
  return refuse('too-large', `${what}, too many to undo. Fork the world at position ${first - 1} instead.`);
}

function cannotUndo(why: string, first: number): Refusal {
  return refuse(
    'cannot-undo',
    `${why} Correct it with a new command, or fork the world at position ${first - 1}.`,
  );
}

function dependedOn(dependents: readonly Dependent[]): Refusal {
  const listed = dependents.slice(0, MOST_LISTED);
  return refuse(
    'has-dependents',
    `${counted(dependents.length, 'later command depends', 'later commands depend')} on it. Undo those first, in the order listed, or fork the world.`,
    { dependents: listed },
  );
}

/** What a retcon has put in or taken out has no events of its own to take back. */
async function checkUncorrected(
  { log, simulation }: PendingCommit,
  entry: JournalEntry,
): Promise<Refusal | undefined> {
  const corrections = await log.events.corrections(simulation.position, entry.position - 1);
  const notes = await log.journal.notes([rankOf(entry)], simulation.position);
  const status = corrections.statusOf(entry, corrections.latest(notes));
  if (status === 'undone') return ALREADY_UNDONE;
  if (status !== 'stands') return refuse('cannot-undo', `A retcon has ${status} that command.`);
  return isPutIn(entry)
    ? refuse('cannot-undo', 'A retcon put that command in. Undo the retcon, or drop it with another.')
    : undefined;
}

async function firstEventOf(pending: PendingCommit, commandId: string): Promise<WorldEvent | Refusal> {
  if (!isUuid(commandId)) return notFound('command', commandId);
  const { log, simulation } = pending;
  const [entry] = await log.journal.entries([commandId]);
  const refusal = entry && (await checkUncorrected(pending, entry));
  if (refusal) return refusal;
  // A version 1 export brings no journal.
  const range = entry
    ? { after: entry.firstPosition - 1, upTo: entry.position }
    : {
        after: await log.events.positionBehind(simulation.position, 2 * FURTHEST_BACK),
        ticks: 'none' as const,
      };
  const [first] = await log.events.read({ ...range, commandId, limit: 1 });
  if (first) return first;
  return entry ? refuse('cannot-undo', 'That command changed nothing.') : notFound('command', commandId);
}

async function isTooFarBack(
  { log, simulation: { position } }: PendingCommit,
  first: number,
): Promise<boolean> {
  return (
    position - first >= FURTHEST_BACK && (await log.events.positionBehind(position, FURTHEST_BACK)) >= first
  );
}

async function footprintOf(
  { log, simulation, unwrittenTick }: PendingCommit,
  first: WorldEvent,
): Promise<Footprint> {
  const { commandId, position } = first;
  const before = { position: position - 1, time: await log.events.timeAt(position - 1) };
  const ticks = new Set(await log.events.leadingTicks(before.position, simulation.position));
  if (isTick(first)) ticks.add(commandId);
  const footprint = new Footprint({ commandId, before, ticks }, log.ruleset);
  footprint.see(first);
  const range = { after: position, upTo: simulation.position };
  for await (const events of log.events.pages({ ...range, ticks: 'ends' })) {
    for (const event of events) footprint.see(event);
  }
  if (unwrittenTick) footprint.seeIdleTick(unwrittenTick.commandId, unwrittenTick);
  return footprint;
}

function checkUndoable({ isFinal, isUndone, changed }: Footprint, first: number): Refusal | undefined {
  if (isUndone) return ALREADY_UNDONE;
  if (isFinal) {
    return refuse(
      'cannot-undo',
      'An undo, an erasure, a change of seed or of the world’s name, a setting of the clock and a world’s beginning are final. Send a new command instead.',
    );
  }
  return changed.size > MOST_RESTORED
    ? tooLarge(`It changed more than ${MOST_RESTORED} aggregates`, first)
    : undefined;
}

async function loadBefore(pending: PendingCommit, { changed }: Footprint): Promise<Entry[]> {
  await pending.load([...changed.keys()]);
  const earlier: Entry[] = [];
  for (const [position, changes] of grouped([...changed], ([, { from }]) => String(from.position))) {
    for (let start = 0; start < changes.length; start += EVENTS_A_CHUNK) {
      const streams = changes.slice(start, start + EVENTS_A_CHUNK).map(([stream]) => stream);
      earlier.push(...(await pending.log.load(streams, Number(position))).map(({ entry }) => entry));
    }
  }
  return earlier;
}

interface UndoPlan {
  readonly first: number;
  readonly footprint: Footprint;
  /** What the command changed, as it was before. */
  readonly earlier: readonly Entry[];
  /** The point to whose time the clock goes back. Unless the command had moved it, that time then passes again. */
  readonly backTo?: Head;
}

/** What undoing a command takes, or why it cannot be undone. */
export async function planUndo(pending: PendingCommit, commandId: string): Promise<UndoPlan | Refusal> {
  const firstEvent = checkNotAdvancing(pending) ?? (await firstEventOf(pending, commandId));
  if (firstEvent instanceof Refusal) return firstEvent;
  const first = firstEvent.position;
  if (await isTooFarBack(pending, first))
    return tooLarge(`It lies ${FURTHEST_BACK} events back or more`, first);
  const footprint = await footprintOf(pending, firstEvent);
  const refusal = checkUndoable(footprint, first);
  if (refusal) return refusal;

  const { time: now } = pending.simulation;
  const earlier = await loadBefore(pending, footprint);
  const due = earlier.reduce((soonest, each) => Math.min(soonest, each.due ?? Infinity), Infinity);
  const overdueFrom = due <= now ? footprint.idleTickReaching(due) : Infinity;
  const dependents = footprint.dependents(due, overdueFrom);
  if (dependents.some((each) => footprint.isAround(each.commandId)))
    return cannotUndo('It was decided during an advance, and each depends on the other.', first);
  if (dependents.length > 0) return dependedOn(dependents);
  const plan = { first, footprint, earlier };
  if (footprint.movedClock) return { ...plan, backTo: footprint.subject.before };
  const backTo = overdueFrom < Infinity ? footprint.lastHappening : undefined;
  // A fork or an import made in the middle of an advance has a clock that no finished advance moved.
  if (due < (backTo?.time ?? now))
    return cannotUndo('The clock has passed a timer that undoing it would restore.', first);
  return { ...plan, backTo };
}

/** With `resumesAt`, the clock is still to be brought back to that time, so that the restored timers fire when they were due. */
export async function undo(
  pending: PendingCommit,
  command: UndoCommand,
  origin: Origin,
): Promise<(Decided & { resumesAt?: number }) | Refusal> {
  const { simulation } = pending;
  const commandId = command.commandId.toLowerCase();
  const plan = await planUndo(pending, commandId);
  if (plan instanceof Refusal) return plan;
  const { first, footprint, earlier, backTo } = plan;
  const { position: last, time: now } = simulation;
  const undone = {
    commandId,
    reason: command.reason,
    ...(footprint.movedClock && !footprint.isRetcon && { span: { first, last } }),
    ...(backTo && footprint.hasIdleTicks && { ticksAfter: backTo.position }),
  };
  const events = simulation.undo(undone, plan, origin, backTo?.time ?? now);
  const resumesAt = backTo && !footprint.movedClock ? now : undefined;
  return { result: { undone: commandId, restored: earlier.length }, events, resumesAt };
}
