import { entryOf, Refusal, refuse, WORLD_STREAM } from '@leyline/kernel';
import {
  fireWhatIsDue,
  lengthenAdvance,
  passIdleTime,
  passTimeAgain,
  readClock,
} from '../advance/keep-time.js';
import type { PendingCommit } from '../pending/pending-commit.js';
import type { Accepted, Group, Outcome, Submission, GroupOutcome } from '../pending/submission.js';
import { foresee, mustBeForeseen } from './foresee.js';
import { callersKeysOf, Repeats } from './repeats.js';

/** A commit takes on no more groups once it holds this many events. */
const EVENTS_A_COMMIT = 4000;
const EVENTS_A_GROUP = 50_000;

const TOO_LARGE = refuse(
  'too-large',
  `The commands before this one record more than ${EVENTS_A_GROUP} events. Send fewer in one atomic batch.`,
);

/** A group, and what the writer has been through with it. */
export interface Work {
  readonly group: Group;
  /** An earlier commit of it may have succeeded unheard. */
  inDoubt: boolean;
  /** It has waited once for what had fallen due to be committed. */
  hasWaited: boolean;
  /** The earliest position from which a commit that decided it went on. */
  decidedAfter?: number;
  /** What it came to when it was last decided. */
  verdict?: GroupOutcome;
}

/** It has a commit to itself. */
export function standsAlone({ group }: Work): boolean {
  return group.some(({ decider }) => decider.standsAlone);
}

function refusalIn(verdict: GroupOutcome, index: number): Refusal | undefined {
  if ('refusal' in verdict) return verdict.index === index ? verdict.refusal : undefined;
  const outcome = verdict[index];
  return outcome instanceof Refusal ? outcome : undefined;
}

/**
 * What a commit that succeeded unheard has refused might pass now, and would then be recorded out of order. Such a commit
 * shows by a command of the same group or a later one, recorded since. One from before has only come again, as from Kafka.
 */
function keepRefusals(works: readonly Work[], repeats: Repeats): void {
  let recordedTo = 0;
  for (const { group, verdict, decidedAfter = Infinity } of works.toReversed()) {
    for (const submission of group) recordedTo = Math.max(recordedTo, repeats.positionOf(submission) ?? 0);
    if (!verdict || recordedTo <= decidedAfter) continue;
    group.forEach((submission, index) => {
      const refusal = refusalIn(verdict, index);
      if (refusal) repeats.addRefusal(submission, refusal);
    });
  }
}

async function decideAnew(pending: PendingCommit, submission: Submission): Promise<Outcome> {
  const { call, commandId, decider } = submission;
  if (decider.setsClock) lengthenAdvance(pending);
  const decided = await decider.decide(pending, call, { commandId, actor: call.caller.id });
  if (decided instanceof Refusal) return decided;
  const { events, job, resumesAt, rank = null } = decided;
  const plain = entryOf(submission, call, decided, pending.simulation);
  const entry = { ...plain, rank, time: resumesAt ?? plain.time };
  pending.journal.entries.push(entry);
  if (resumesAt !== undefined) await passTimeAgain(pending, resumesAt);
  return { entry, events, job };
}

/** If the group is refused, the commit is still to be taken back. */
async function decideGroup(pending: PendingCommit, group: Group, repeats: Repeats): Promise<GroupOutcome> {
  const isForeseen = mustBeForeseen(group);
  const foreseen = isForeseen && (await foresee(pending, group, repeats));
  if (foreseen) return foreseen;

  const fullAt = pending.simulation.position + EVENTS_A_GROUP;
  const outcomes: Outcome[] = [];
  const added: Accepted[] = [];
  for (const submission of group) {
    let outcome = repeats.outcomeOf(submission);
    if (!outcome) {
      outcome = pending.simulation.position > fullAt ? TOO_LARGE : await decideAnew(pending, submission);
      if (!(outcome instanceof Refusal)) {
        repeats.add(outcome);
        added.push(outcome);
      }
    }
    // A refusal that was not foreseen is the doing of an earlier command's dice or secrets, and that command stands.
    if (outcome instanceof Refusal && !(isForeseen && added.length > 0)) {
      for (const accepted of added) repeats.remove(accepted);
      return { refusal: outcome, index: outcomes.length };
    }
    outcomes.push(outcome);
  }
  return outcomes;
}

/**
 * Decides groups in order until the commit is full, and gives a verdict for each that it reached. That is none if
 * the first must find in the log what has just fallen due. The log up to `inherited` is a copy. Keys that are
 * `new` are not looked up: the commit checks them.
 */
export async function decideGroups(
  pending: PendingCommit,
  works: readonly Work[],
  inherited: number,
  keys: 'new' | 'unknown',
): Promise<GroupOutcome[]> {
  const submissions = works.flatMap(({ group }) => group);
  const doubted = works.filter(({ inDoubt }) => inDoubt).flatMap(({ group }) => group);
  if (keys === 'new') pending.newKeys = callersKeysOf(submissions);
  const repeats = await Repeats.among(keys === 'new' ? [] : submissions, doubted, pending.log, inherited);
  await pending.load([WORLD_STREAM, ...submissions.flatMap(({ call }) => call.mentions)]);
  await readClock(
    pending,
    submissions.some(({ decider }) => decider.setsClock),
  );
  keepRefusals(works, repeats);
  const needsPresent = (each: Submission) => !each.decider.keepsTime?.(each.call) && !repeats.outcomeOf(each);

  const verdicts: GroupOutcome[] = [];
  let [hasFired, isAtPresent] = [false, false];
  for (const work of works) {
    const { group } = work;
    const isAlone = standsAlone(work);
    if (pending.simulation.events.length >= EVENTS_A_COMMIT || (verdicts.length > 0 && isAlone)) break;
    work.decidedAfter = Math.min(work.decidedAfter ?? Infinity, pending.base.position);
    const arrives = group.some(needsPresent);
    if (arrives && !hasFired && !work.hasWaited) {
      hasFired = true;
      if ((await fireWhatIsDue(pending)) && isAlone) break;
    }

    // The tick that leads to the present is recorded only with a command.
    const takeBack = pending.clock || group.length > 1 ? pending.savepoint() : undefined;
    if (arrives && !isAtPresent) passIdleTime(pending);
    const entries = pending.journal.entries.length;
    const verdict = (work.verdict = await decideGroup(pending, group, repeats));
    if ('refusal' in verdict || pending.journal.entries.length === entries) takeBack?.();
    else isAtPresent ||= arrives;
    verdicts.push(verdict);
    if (isAlone) break;
  }
  return verdicts;
}
