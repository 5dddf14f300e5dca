import { idIn } from '../kind.js';
import type { Tally, WorldEvent } from '../model/event.js';
import { isRecord, ownValue } from '../records.js';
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

/** The tallies of one collection, by id. A long advance soon fills them, and after that seldom copies them. */
class Tallies {
  private readonly changed = new Map<string, Tally>();
  private room: number;

  constructor(private readonly earlier: Readonly<Record<string, Tally>> = {}) {
    this.room = DIGEST_ENTRIES - Object.keys(earlier).length;
  }

  get byId(): Readonly<Record<string, Tally>> {
    return this.changed.size > 0 ? { ...this.earlier, ...Object.fromEntries(this.changed) } : this.earlier;
  }

  /** Says whether there was room for it. */
  add(id: string, tally: Tally): boolean {
    const before = this.changed.get(id) ?? ownValue(this.earlier, id);
    if (!before && this.room-- <= 0) return false;
    this.changed.set(id, before ? merged(before, tally) : tally);
    return true;
  }
}

/** A digest with more events counted in. */
export function digested(ruleset: Ruleset, digest: Digest, events: readonly WorldEvent[]): Digest {
  const changes = new Map(Object.entries(digest.changes).map(([path, byId]) => [path, new Tallies(byId)]));
  const totals = { ...digest.totals };
  let { complete } = digest;
  for (const { stream, type, data } of events) {
    const model = ruleset.modelOf(stream);
    const tally = model.event(type).tally(data);
    if (!tally || !model.collection) continue;
    for (const key of Object.keys(tally)) {
      const value = tally[key];
      if (typeof value === 'number') totals[key] = (ownValue(totals, key) ?? 0) + value;
    }
    const tallies = changes.get(model.collection.path) ?? new Tallies();
    changes.set(model.collection.path, tallies);
    if (!tallies.add(idIn(stream), tally)) complete = false;
  }
  const listed = [...changes].map(([path, { byId }]) => [path, byId] as const);
  return { changes: Object.fromEntries(listed), totals, complete };
}
