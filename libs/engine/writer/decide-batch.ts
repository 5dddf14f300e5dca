import {
  AdvanceTime,
  CancelAdvance,
  clockFor,
  entryOf,
  openingRank,
  Refusal,
  Retcon,
  RevealSeed,
  SetClock,
  UndoCommand,
  type Decided,
} from '@leyline/kernel';
import { accepted } from '@leyline/platform';
import type { Job } from '@leyline/store';
import { beginAdvance, cancelAdvance } from '../advance/advance.js';
import { keepTime } from '../advance/keep-time.js';
import type { Batch } from '../batch/batch.js';
import type { Accepted, Outcome, Submission } from '../batch/submission.js';
import { Compound, decideCompound } from '../compound/compound.js';
import { revealSeed } from '../dice/seeds.js';
import { correctPast } from '../retcon/correct-past.js';
import { undo } from '../undo/undo.js';
import { Repeats } from './repeats.js';

/** These read the log, or change what the next decision starts from, so each has a batch to itself. */
function standsAlone({ call: { body } }: Submission): boolean {
  return [UndoCommand, Retcon, RevealSeed, Compound].some((kind) => body instanceof kind);
}

function decide(batch: Batch, { call, commandId }: Submission): Promise<(Decided & { job?: Job }) | Refusal> {
  const origin = { commandId, actor: call.caller.id };
  const { body } = call;
  if (body instanceof AdvanceTime) return beginAdvance(batch, body, origin);
  if (body instanceof CancelAdvance) return Promise.resolve(cancelAdvance(batch, body));
  if (body instanceof UndoCommand) return undo(batch, body, origin);
  if (body instanceof Retcon) return correctPast(batch, body, origin);
  if (body instanceof RevealSeed) return revealSeed(batch, body, origin);
  if (body instanceof Compound) return decideCompound(batch, body, origin);
  return batch.run(() => batch.simulation.decide(call, origin, batch.jobOrigin));
}

/** A clock that is about to be set first moves as far as it was due to, in the same transaction. */
async function tickBefore(batch: Batch, { call: { body } }: Submission): Promise<Accepted | undefined> {
  if (!(body instanceof SetClock) || clockFor(body, batch.simulation) instanceof Refusal) return undefined;
  const tick = await keepTime(batch);
  return tick && accepted(await decideAnew(batch, tick));
}

async function decideAnew(batch: Batch, submission: Submission): Promise<Outcome> {
  const tick = await tickBefore(batch, submission);
  const decided = await decide(batch, submission);
  if (decided instanceof Refusal) return decided;
  const { call, commandId } = submission;
  const plain = entryOf(submission, call, decided, batch.simulation);
  const entry =
    call.body instanceof Compound ? { ...plain, rank: openingRank(plain.firstPosition, commandId) } : plain;
  batch.journal.entries.push(entry);
  return { entry, events: decided.events, job: decided.job ?? tick?.job };
}

/** Decides commands in order until the batch is full, and gives an outcome for each that it reached. The log up to `inherited` is a copy. */
export async function decideBatch(
  batch: Batch,
  submissions: readonly Submission[],
  inherited: number,
): Promise<Outcome[]> {
  const repeats = await Repeats.among(submissions, batch.log, inherited);
  await batch.load(submissions.flatMap(({ call }) => call.mentions));

  const outcomes: Outcome[] = [];
  for (const submission of submissions) {
    if (batch.isFull || (outcomes.length > 0 && standsAlone(submission))) break;
    const outcome = repeats.outcomeOf(submission) ?? (await decideAnew(batch, submission));
    if (!(outcome instanceof Refusal)) repeats.add(outcome);
    outcomes.push(outcome);
    if (standsAlone(submission)) break;
  }
  return outcomes;
}
