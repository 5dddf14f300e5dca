import { isJudge, Refusal, refuse, RULES_STREAM, UNFORESEEABLE, type CommandCall } from '@leyline/kernel';
import { isSameJson, keyReused } from '@leyline/platform';
import type { PendingCommit } from '../pending/pending-commit.js';
import type { Group, Submission, GroupOutcome } from '../pending/submission.js';
import type { Repeats } from './repeats.js';

const DEPENDS_ON_CHANCE = refuse(
  'depends-on-chance',
  'An earlier command of this atomic batch leaves to chance what becomes of a character or a place that this one names. Send them one after the other.',
);

/** A throw that could be taken back would be a free look at the dice. A Judge may look anyway. */
export function mustBeForeseen(group: Group): boolean {
  return group.length > 1 && !group.every(({ call }) => isJudge(call.caller));
}

/** What it names, but for the rules and the likes of spells, which no throw changes. */
function subjectsOf({ call }: Submission, { setup }: PendingCommit): string[] {
  return call.mentions.filter(
    (stream) => stream !== RULES_STREAM && !setup.ruleset.modelOf(stream).hasCatalogue,
  );
}

/**
 * Tries a group without dice or secrets, and leaves the commit as it was. So the verdict, if it comes to one, tells
 * the caller nothing that they could not have worked out. Without one, the group is to be decided in earnest.
 */
export async function foresee(
  pending: PendingCommit,
  group: Group,
  repeats: Repeats,
): Promise<GroupOutcome | undefined> {
  const takeBack = pending.savepoint();
  const uncertain = new Set<string>();
  const keyed = new Map<string | null, CommandCall>();

  async function refusalOf(submission: Submission): Promise<Refusal | undefined> {
    const { call, commandId, key } = submission;
    const twin = keyed.get(key);
    if (twin)
      return twin.command === call.command && isSameJson(twin.json, call.json)
        ? undefined
        : keyReused(key ?? '');
    const subjects = subjectsOf(submission, pending);
    if (subjects.some((stream) => uncertain.has(stream))) return DEPENDS_ON_CHANCE;
    const origin = { commandId, actor: call.caller.id };
    const refusal = await pending.run(() => pending.simulation.foresee(call, origin, pending.jobOrigin));
    if (refusal && refusal !== UNFORESEEABLE) return refusal;
    if (refusal) for (const stream of subjects) uncertain.add(stream);
    if (key !== null) keyed.set(key, call);
    return undefined;
  }

  const foreseen = [];
  for (const submission of group)
    foreseen.push(repeats.outcomeOf(submission) ?? (await refusalOf(submission)));
  takeBack();

  const index = foreseen.findIndex((outcome) => outcome instanceof Refusal);
  const refusal = foreseen[index];
  if (!(refusal instanceof Refusal)) return undefined;
  // The retry of a group in which a throw prevented a later command must not pass for one that recorded nothing.
  const known = foreseen.filter((outcome) => outcome !== undefined);
  const isRetry = index > 0 && known.length === group.length;
  return isRetry ? known : { refusal, index };
}
