import { Type, type Static } from '@sinclair/typebox';
import type { Tally, WorldEvent } from '../model/event.js';
import { idIn } from '../model/kind.js';
import type { Ruleset } from '../model/ruleset.js';
import { isRecord, own } from '../words.js';

export const DIGEST_ENTRIES = 1000;

const Changes = Type.Record(Type.String(), Type.Unknown());

/** What an advance did, in brief. */
export const Digest = Type.Object({
  changes: Type.Record(Type.String(), Type.Record(Type.String(), Changes), {
    description: 'By collection and id, such as `characters.baldur.corruptionGained`',
  }),
  totals: Type.Record(Type.String(), Type.Number(), {
    description: 'Each count, summed over all who changed',
  }),
  complete: Type.Boolean({
    description: `False if a collection had more than ${DIGEST_ENTRIES} that changed`,
  }),
});
export type Digest = Static<typeof Digest>;

export const EMPTY_DIGEST: Digest = { changes: {}, totals: {}, complete: true };

function merged(earlier: Tally, later: Tally): Tally {
  const sum = { ...earlier };
  for (const [key, value] of Object.entries(later)) {
    const before = own(earlier, key);
    if (typeof before === 'number' && typeof value === 'number') sum[key] = before + value;
    else sum[key] = isRecord(before) && isRecord(value) ? merged(before, value) : value;
  }
  return sum;
}

/** A digest with more events counted in. */
export function digested(ruleset: Ruleset, digest: Digest, events: readonly WorldEvent[]): Digest {
  const changes = new Map(
    Object.entries(digest.changes).map(([path, byId]) => [path, new Map(Object.entries(byId))]),
  );
  const totals = { ...digest.totals };
  let { complete } = digest;
  for (const { stream, type, data } of events) {
    const model = ruleset.modelOf(stream);
    const tally = model.event(type).tally(data);
    if (!tally || !model.collection) continue;
    for (const [key, value] of Object.entries(tally)) {
      if (typeof value === 'number') totals[key] = (own(totals, key) ?? 0) + value;
    }
    const byId = changes.get(model.collection.path) ?? new Map<string, Tally>();
    changes.set(model.collection.path, byId);
    const earlier = byId.get(idIn(stream));
    if (earlier || byId.size < DIGEST_ENTRIES) byId.set(idIn(stream), merged(earlier ?? {}, tally));
    else complete = false;
  }
  const listed = [...changes].map(([path, byId]) => [path, Object.fromEntries(byId)] as const);
  return { changes: Object.fromEntries(listed), totals, complete };
}
