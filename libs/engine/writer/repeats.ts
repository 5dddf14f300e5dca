import { isErasedFrom, isJudge, journalledBody, type JournalEntry, type Refusal } from '@leyline/kernel';
import { isSameJson, keyReused } from '@leyline/platform';
import type { CallersKey, WorldLog } from '@leyline/store';
import type { Accepted, Outcome, Submission } from '../pending/submission.js';

function isSame({ name, body }: JournalEntry, { call }: Submission): boolean {
  const given = journalledBody(call);
  return name === call.command.name && (isSameJson(body, given) || isErasedFrom(body, given));
}

export function callersKeysOf(submissions: readonly Submission[]): CallersKey[] {
  return submissions.flatMap(({ call, key }) => (key === null ? [] : { caller: call.caller.id, key }));
}

/** What the journal says of some submissions that may have been accepted before. */
export class Repeats {
  private readonly byId = new Map<string, Accepted>();
  private readonly byKey = new Map<string, Accepted[]>();
  private readonly refusals = new Map<string, Refusal>();

  private constructor(private readonly inherited: number) {}

  /** The `doubted` are looked for by their ids too. The log up to `inherited` was copied from another world. */
  static async among(
    submissions: readonly Submission[],
    doubted: readonly Submission[],
    log: WorldLog,
    inherited: number,
  ): Promise<Repeats> {
    const keys = callersKeysOf(submissions);
    const ids = doubted.map(({ commandId }) => commandId);
    const repeats = new Repeats(inherited);
    for (const entry of keys.length > 0 ? await log.journal.withKeys(keys, inherited) : [])
      repeats.add({ entry });
    for (const entry of ids.length > 0 ? await log.journal.entries(ids) : []) repeats.add({ entry });
    return repeats;
  }

  add(accepted: Accepted): void {
    const { commandId, key } = accepted.entry;
    this.byId.set(commandId, accepted);
    if (key !== null) this.byKey.set(key, [...(this.byKey.get(key) ?? []), accepted]);
  }

  /** For one that was added, and has been taken back. */
  remove(accepted: Accepted): void {
    const { commandId, key } = accepted.entry;
    this.byId.delete(commandId);
    if (key !== null) this.byKey.set(key, this.byKey.get(key)?.filter((each) => each !== accepted) ?? []);
  }

  /** For one that is to be refused as it was before, unless the journal has it. */
  addRefusal({ commandId }: Submission, refusal: Refusal): void {
    if (!this.byId.has(commandId)) this.refusals.set(commandId, refusal);
  }

  /** Where the journal has this very command, rather than an earlier one under its key. */
  positionOf({ commandId }: Submission): number | undefined {
    return this.byId.get(commandId)?.entry.position;
  }

  /** Undefined for one that is new. */
  outcomeOf(submission: Submission): Outcome | undefined {
    const { commandId, key, call } = submission;
    const refusal = this.refusals.get(commandId);
    if (refusal) return refusal;
    const uses = (key === null ? undefined : this.byKey.get(key)) ?? [];
    const own = this.byId.get(commandId) ?? uses.find(({ entry }) => entry.caller === call.caller.id);
    if (own) return isSame(own.entry, submission) ? own : keyReused(key ?? '');
    // A copy has tokens of its own. The same key, command and body, sent in the same role, are the same caller's.
    return uses.find(
      ({ entry }) =>
        entry.position <= this.inherited &&
        (entry.plays === null) === isJudge(call.caller) &&
        isSame(entry, submission),
    );
  }
}
