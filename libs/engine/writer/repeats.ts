import { isErasedFrom, isJudge, journalledBody, type JournalEntry } from '@leyline/kernel';
import { isSameJson, keyReused } from '@leyline/platform';
import type { CallersKey, WorldLog } from '@leyline/store';
import type { Accepted, Outcome, Submission } from '../batch/submission.js';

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

  /** Whether it is in the journal itself, rather than an earlier command under its key. */
  hasRecorded({ commandId }: Submission): boolean {
    return this.byId.has(commandId);
  }

  /** Undefined for one that is new. */
  outcomeOf(submission: Submission): Outcome | undefined {
    const { commandId, key, call } = submission;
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
