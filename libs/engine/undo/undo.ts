import {
  counted,
  isPutIn,
  notFound,
  rankOf,
  Refusal,
  refuse,
  WORLD_STREAM,
  type Decided,
  type Entry,
  type JournalEntry,
  type Origin,
  type UndoCommand,
} from '@leyline/kernel';
import { validate as isUuid } from 'uuid';
import { checkNotAdvancing } from '../advance/advance.js';
import { EVENTS_A_BATCH, type Batch } from '../batch/batch.js';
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
  const named = listed
    .slice(0, 10)
    .map(({ commandId, type, position }) => `${commandId} (${type} at position ${position})`);
  return refuse(
    'has-dependents',
    `${counted(dependents.length, 'later command depends', 'later commands depend')} on it: ${named.join(', ')}${
      dependents.length > named.length ? ', …' : ''
    }. Undo those first, in this order, or fork the world.`,
    { dependents: listed },
  );
}

/** What a retcon has put in or taken out has no events of its own to take back. */
async function checkUncorrected(
  { log, simulation }: Batch,
  entry: JournalEntry,
): Promise<Refusal | undefined> {
  const corrections = await log.events.corrections(simulation.position);
  const notes = await log.journal.notes([rankOf(entry)], simulation.position);
  const status = corrections.statusOf(entry, corrections.latest(notes));
  if (status === 'undone') return ALREADY_UNDONE;
  if (status !== 'stands') return refuse('cannot-undo', `A retcon has ${status} that ${entry.name}.`);
  return isPutIn(entry)
    ? refuse('cannot-undo', `A retcon put that ${entry.name} in. Undo the retcon, or drop it with another.`)
    : undefined;
}

async function firstPositionOf(batch: Batch, commandId: string): Promise<number | Refusal> {
  if (!isUuid(commandId)) return notFound('command', commandId);
  const { log, simulation } = batch;
  const [entry] = await log.journal.entries([commandId]);
  const refusal = entry && (await checkUncorrected(batch, entry));
  if (refusal) return refusal;
  // A version 1 export brings no journal.
  const after = entry ? entry.firstPosition - 1 : Math.max(0, simulation.position - 2 * FURTHEST_BACK);
  const [first] = await log.events.read({ after, upTo: after + 2 * FURTHEST_BACK, commandId, limit: 1 });
  if (first) return first.position;
  return entry
    ? refuse('cannot-undo', `That ${entry.name} changed nothing.`)
    : notFound('command', commandId);
}

function checkUndoable({ isFinal, isUndone, changed }: Footprint, first: number): Refusal | undefined {
  if (isUndone) return ALREADY_UNDONE;
  if (isFinal) {
    return refuse(
      'cannot-undo',
      'An undo, a change of seed or of the world’s name, a setting of the clock and a world’s beginning are final. Send a new command instead.',
    );
  }
  return changed.size > MOST_RESTORED
    ? tooLarge(`It changed more than ${MOST_RESTORED} aggregates`, first)
    : undefined;
}

async function loadBefore(batch: Batch, streams: readonly string[], first: number): Promise<Entry[]> {
  await batch.load(streams);
  const earlier: Entry[] = [];
  for (let start = 0; start < streams.length; start += EVENTS_A_BATCH) {
    const some = await batch.log.load(streams.slice(start, start + EVENTS_A_BATCH), first - 1);
    earlier.push(...some.map(({ entry }) => entry));
  }
  return earlier;
}

interface UndoPlan {
  readonly first: number;
  readonly footprint: Footprint;
  /** What the command changed, as it was before. */
  readonly earlier: readonly Entry[];
  /** The time that the clock goes back to, if the command moved it. */
  readonly backTo?: number;
}

/** What undoing a command takes, or why it cannot be undone. */
export async function planUndo(batch: Batch, commandId: string): Promise<UndoPlan | Refusal> {
  const { log, simulation } = batch;
  const first = checkNotAdvancing(batch) ?? (await firstPositionOf(batch, commandId));
  if (first instanceof Refusal) return first;
  if (simulation.position - first >= FURTHEST_BACK)
    return tooLarge(`It lies ${FURTHEST_BACK} events back or more`, first);

  const footprint = new Footprint(commandId, log.ruleset);
  for await (const events of log.events.pages({ after: first - 1, upTo: simulation.position })) {
    for (const event of events) footprint.see(event);
  }
  const refusal = checkUndoable(footprint, first);
  if (refusal) return refusal;

  const earlier = await loadBefore(batch, [...footprint.changed], first);
  const timeBefore = await log.events.timeAt(first - 1);
  const movedClock = footprint.time !== timeBefore;
  const due = earlier.reduce((soonest, each) => Math.min(soonest, each.due ?? Infinity), Infinity);
  const dependents = footprint.dependents({ movedClock, due });
  if (dependents.some((each) => footprint.isAround(each.commandId)))
    return cannotUndo('It was decided during an advance, and each depends on the other.', first);
  if (dependents.length > 0) return dependedOn(dependents);
  // A fork or an import made in the middle of an advance has a clock that no finished advance moved.
  if (!movedClock && due < simulation.time)
    return cannotUndo('The clock has passed a timer that undoing it would restore.', first);
  return { first, footprint, earlier, backTo: movedClock ? timeBefore : undefined };
}

export async function undo(batch: Batch, command: UndoCommand, origin: Origin): Promise<Decided | Refusal> {
  const { simulation } = batch;
  const commandId = command.commandId.toLowerCase();
  const plan = await planUndo(batch, commandId);
  if (plan instanceof Refusal) return plan;
  const { first, footprint, earlier, backTo } = plan;
  await batch.load([WORLD_STREAM]);
  const span = backTo !== undefined && !footprint.isRetcon && { span: { first, last: simulation.position } };
  const undone = { commandId, reason: command.reason, ...span };
  const events = simulation.undo(undone, plan, origin, backTo ?? simulation.time);
  return { result: { undone: commandId, restored: earlier.length }, events };
}
