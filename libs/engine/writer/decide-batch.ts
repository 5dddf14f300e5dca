import {
  AdvanceTime,
  CancelAdvance,
  entryOf,
  EraseCharacter,
  openingRank,
  Refusal,
  Retcon,
  RevealSeed,
  SetClock,
  UndoCommand,
  WORLD_STREAM,
  type Decided,
} from '@leyline/kernel';
import type { Job } from '@leyline/store';
import { beginAdvance, cancelAdvance } from '../advance/advance.js';
import {
  fireWhatIsDue,
  lengthenAdvance,
  passIdleTime,
  passTimeAgain,
  readClock,
} from '../advance/keep-time.js';
import type { Batch } from '../batch/batch.js';
import type { Outcome, Submission } from '../batch/submission.js';
import { Compound, decideCompound } from '../compound/compound.js';
import { revealSeed } from '../dice/seeds.js';
import { erase } from '../erasure/erase.js';
import { correctPast } from '../retcon/correct-past.js';
import { undo } from '../undo/undo.js';
import { Repeats } from './repeats.js';

/** These read the log, or change what the next decision starts from, so each has a batch to itself. */
function standsAlone({ call: { body } }: Submission): boolean {
  return [UndoCommand, Retcon, RevealSeed, EraseCharacter, Compound].some((kind) => body instanceof kind);
}

function decide(
  batch: Batch,
  { call, commandId }: Submission,
): Promise<(Decided & { job?: Job; resumesAt?: number }) | Refusal> {
  const origin = { commandId, actor: call.caller.id };
  const { body } = call;
  if (body instanceof AdvanceTime) return beginAdvance(batch, body, origin);
  if (body instanceof CancelAdvance) return Promise.resolve(cancelAdvance(batch, body));
  if (body instanceof UndoCommand) return undo(batch, body, origin);
  if (body instanceof Retcon) return correctPast(batch, body, origin);
  if (body instanceof EraseCharacter) return erase(batch, body, call, origin);
  if (body instanceof RevealSeed) return revealSeed(batch, body, origin);
  if (body instanceof Compound) return decideCompound(batch, body, origin);
  return batch.run(() => batch.simulation.decide(call, origin, batch.jobOrigin));
}

/** It brings the clock to the present by itself. */
function isTimekeepers({ call: { body } }: Submission): boolean {
  return body instanceof AdvanceTime && body.keeps !== undefined;
}

function setsClock({ call: { body } }: Submission): boolean {
  return body instanceof SetClock;
}

/** At the present time. The tick that leads there is recorded only with the command. */
async function decideAnew(batch: Batch, submission: Submission, isAtPresent: boolean): Promise<Outcome> {
  const takeBack = batch.clock && batch.savepoint();
  if (!isAtPresent && !isTimekeepers(submission)) passIdleTime(batch);
  if (setsClock(submission)) lengthenAdvance(batch);
  const decided = await decide(batch, submission);
  if (decided instanceof Refusal) {
    takeBack?.();
    return decided;
  }
  const { call, commandId } = submission;
  const { events, job, resumesAt } = decided;
  const plain = entryOf(submission, call, decided, batch.simulation);
  const entry = {
    ...plain,
    ...(call.body instanceof Compound && { rank: openingRank(plain.firstPosition, commandId) }),
    ...(resumesAt !== undefined && { time: resumesAt }),
  };
  batch.journal.entries.push(entry);
  if (resumesAt !== undefined) await passTimeAgain(batch, resumesAt);
  return { entry, events, job };
}

/**
 * Decides commands in order until the batch is full, and gives an outcome for each that it reached. That is none if
 * the first must find in the log what has just fallen due. The log up to `inherited` is a copy.
 */
export async function decideBatch(
  batch: Batch,
  submissions: readonly Submission[],
  inherited: number,
): Promise<Outcome[]> {
  const repeats = await Repeats.among(submissions, batch.log, inherited);
  await batch.load([WORLD_STREAM, ...submissions.flatMap(({ call }) => call.mentions)]);
  await readClock(batch, submissions.some(setsClock));

  const outcomes: Outcome[] = [];
  let [hasFired, isAtPresent] = [false, false];
  for (const submission of submissions) {
    if (batch.isFull || (outcomes.length > 0 && standsAlone(submission))) break;
    const repeated = repeats.outcomeOf(submission);
    const arrives = !repeated && !isTimekeepers(submission);
    if (arrives && !hasFired && !submission.hasWaited) {
      hasFired = true;
      if ((await fireWhatIsDue(batch)) && standsAlone(submission)) break;
    }
    const outcome = repeated ?? (await decideAnew(batch, submission, isAtPresent));
    if (!(outcome instanceof Refusal)) {
      repeats.add(outcome);
      isAtPresent ||= arrives;
    }
    outcomes.push(outcome);
    if (standsAlone(submission)) break;
  }
  return outcomes;
}
