import { digested, EMPTY_DIGEST, TimeAdvanced, type JournalEntry } from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import type { Job } from '@leyline/store';

/** An advance that came with a copied history, which brings no jobs. If the copy was made in its midst, it ends there. */
export async function inheritedAdvance({ log, inherited }: KnownWorld, entry: JournalEntry): Promise<Job> {
  const { commandId, caller: actor, firstPosition, result } = entry;
  const [from, after] = [Number(result.from), firstPosition - 1];
  let [time, position, eventCount, digest, hasEnded] = [from, after, 0, EMPTY_DIGEST, false];
  for await (const events of log.events.pages({ after, upTo: inherited, commandId })) {
    ({ time, position } = events.at(-1) ?? { time, position });
    eventCount += events.length;
    digest = digested(log.ruleset, digest, events);
    hasEnded = events.at(-1)?.type === TimeAdvanced.type;
    if (hasEnded) break;
  }
  const cancelled = !hasEnded || time < Number(result.to);
  const span = { from, to: time, time, firstPosition, position };
  return { id: commandId, actor, state: 'done', ...span, eventCount, cancelled, digest };
}
