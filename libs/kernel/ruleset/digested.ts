import { idIn } from '../kind.js';
import type { Tally, WorldEvent } from '../model/event.js';
import { isRecord, ownValue } from '../words.js';
import { DIGEST_ENTRIES, type Digest } from '../world/digest.js';
import type { Ruleset } from './ruleset.js';

function merged(earlier: Tally, later: Tally): Tally {
  const sum = { ...earlier };
  for (const [key, value] of Object.entries(later)) {
    const before = ownValue(earlier, key);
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
      if (typeof value === 'number') totals[key] = (ownValue(totals, key) ?? 0) + value;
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
