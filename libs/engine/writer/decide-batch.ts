import {
  AdvanceTime,
  CancelAdvance,
  clockFor,
  Refusal,
  RevealSeed,
  SetClock,
  UndoCommand,
  type Decided,
} from '@leyline/kernel';
import { accepted, isSameJson, keyReused } from '@leyline/platform';
import type { Job, Receipt } from '@leyline/store';
import { beginAdvance, cancelAdvance } from '../advance/advance.js';
import { keepTime } from '../advance/keep-time.js';
import type { Batch } from '../batch/batch.js';
import type { Accepted, Outcome, Submission } from '../batch/submission.js';
import { Compound, decideCompound } from '../compound/compound.js';
import { revealSeed } from '../dice/seeds.js';
import { undo } from '../undo/undo.js';

function keyOf(caller: string, key: string): string {
  return `${caller} ${key}`;
}

function repeated(earlier: Accepted, { order, json, key }: Submission): Outcome {
  const { name, body } = earlier.receipt;
  return name === order.command.name && isSameJson(body, json) ? earlier : keyReused(key ?? '');
}

/** These read the log, or change what the next decision starts from, so each has a batch to itself. */
function standsAlone({ order: { body } }: Submission): boolean {
  return body instanceof UndoCommand || body instanceof RevealSeed || body instanceof Compound;
}

function decide(
  batch: Batch,
  { order, commandId }: Submission,
): Promise<(Decided & { job?: Job }) | Refusal> {
  const origin = { commandId, actor: order.caller.id };
  const { body } = order;
  if (body instanceof AdvanceTime) return beginAdvance(batch, body, origin);
  if (body instanceof CancelAdvance) return Promise.resolve(cancelAdvance(batch, body));
  if (body instanceof UndoCommand) return undo(batch, body, origin);
  if (body instanceof RevealSeed) return revealSeed(batch, body, origin);
  if (body instanceof Compound) return decideCompound(batch, body, origin);
  return batch.run(() => batch.simulation.decide(order, origin, batch.jobOrigin));
}

/** A clock that is about to be set first moves as far as it was due to, in the same transaction. */
async function tickBefore(batch: Batch, { order: { body } }: Submission): Promise<Accepted | undefined> {
  if (!(body instanceof SetClock) || clockFor(body, batch.simulation) instanceof Refusal) return undefined;
  const tick = await keepTime(batch);
  return tick && accepted(await decideAnew(batch, tick));
}

async function decideAnew(batch: Batch, submission: Submission): Promise<Outcome> {
  const tick = await tickBefore(batch, submission);
  const decided = await decide(batch, submission);
  if (decided instanceof Refusal) return decided;
  const { result, events, job } = decided;
  const { commandId, order, json, key } = submission;
  const { position, time } = batch.simulation;
  const receipt: Receipt = {
    commandId,
    caller: order.caller.id,
    key,
    name: order.command.name,
    body: json,
    result,
    firstPosition: position - events.length + 1,
    position,
    time,
  };
  batch.receipts.push(receipt);
  return { receipt, events, job: job ?? tick?.job };
}

/**
 * Decides commands in order until the batch is full, and gives an outcome for each that it reached.
 * `inDoubt` says that an earlier commit of these commands may have succeeded unheard.
 */
export async function decideBatch(
  batch: Batch,
  submissions: readonly Submission[],
  inDoubt: boolean,
): Promise<Outcome[]> {
  const { log } = batch;
  const keys = submissions.flatMap(({ order, key }) =>
    key === null ? [] : { caller: order.caller.id, key },
  );
  const keyed = keys.length > 0 ? await log.receiptsByKey(keys) : [];
  const recovered = inDoubt ? await log.receiptsById(submissions.map(({ commandId }) => commandId)) : [];
  const byKey = new Map<string, Accepted>(
    keyed.map((receipt) => [keyOf(receipt.caller, receipt.key ?? ''), { receipt }]),
  );
  const byId = new Map<string, Accepted>(recovered.map((receipt) => [receipt.commandId, { receipt }]));
  await batch.load(submissions.flatMap(({ order }) => order.mentions));

  const outcomes: Outcome[] = [];
  for (const submission of submissions) {
    if (batch.isFull || (outcomes.length > 0 && standsAlone(submission))) break;
    const key = submission.key === null ? undefined : keyOf(submission.order.caller.id, submission.key);
    const earlier = byId.get(submission.commandId) ?? (key === undefined ? undefined : byKey.get(key));
    const outcome = earlier ? repeated(earlier, submission) : await decideAnew(batch, submission);
    if (key !== undefined && !(outcome instanceof Refusal)) byKey.set(key, outcome);
    outcomes.push(outcome);
    if (standsAlone(submission)) break;
  }
  return outcomes;
}
