import { isRecord, type EventData, type JournalEntry, type WorldEvent } from '@leyline/kernel';

// Most commands' results repeat one of their events, so the journal stores how they differ. This is a storage format.

/** By key: `[]` drops a field, `[value, index]` puts one at an index, and an object holds the changes inside one. */
export interface Changes {
  readonly [key: string]: readonly [] | readonly [value: unknown, index: number] | Changes;
}

/** The place of the event among those of the command, and what turns its data, as stored, into the result. */
export type AbridgedResult = readonly [event: number, changes: Changes];

/** A command of more events sums them up, and repeats none. */
const MOST_EVENTS = 8;
const FEWEST_SHARED_FIELDS = 4;

function keysOf(object: EventData): string[] {
  return Object.keys(object).filter((key) => object[key] !== undefined);
}

function isSame(one: unknown, other: unknown): boolean {
  return one === other || (Array.isArray(one) && JSON.stringify(one) === JSON.stringify(other));
}

function changesFrom(base: EventData, wanted: EventData): Changes {
  const given = keysOf(base);
  const changes = new Map<string, Changes[string]>();
  let passed = 0;
  const passTo = (end: number) => {
    for (const key of given.slice(passed, end)) if (!changes.has(key)) changes.set(key, []);
    passed = end + 1;
  };
  keysOf(wanted).forEach((key, index) => {
    const place = given.indexOf(key, passed);
    const [old, value] = [base[key], wanted[key]];
    const isNested = old !== value && isRecord(old) && isRecord(value);
    if (place < 0 || !(isNested || isSame(old, value))) return void changes.set(key, [value, index]);
    if (place === passed) passed++;
    else passTo(place);
    if (isNested) changes.set(key, changesFrom(old, value));
  });
  passTo(given.length);
  return Object.fromEntries(changes);
}

function isChanges(change: Changes[string] | undefined): change is Changes {
  return isRecord(change);
}

/** The fields come in the order that they had. */
export function withChanges(base: EventData, changes: Changes): EventData {
  const changeOf = new Map(Object.entries(changes));
  const fields = Object.entries(base).flatMap(([key, value]): [string, unknown][] => {
    const change = changeOf.get(key);
    if (change === undefined) return [[key, value]];
    return isChanges(change) && isRecord(value) ? [[key, withChanges(value, change)]] : [];
  });
  const put = [...changeOf].flatMap(([key, change]) =>
    isChanges(change) || change.length === 0 ? [] : { key, value: change[0], index: change[1] },
  );
  for (const { key, value, index } of put.sort((a, b) => a.index - b.index))
    fields.splice(index, 0, [key, value]);
  return Object.fromEntries(fields);
}

/** `events` are those of the entry's commit, in order. */
export function abridgedResult(
  { result, firstPosition, position }: JournalEntry,
  events: readonly WorldEvent[],
): AbridgedResult | EventData {
  const start = firstPosition - (events[0]?.position ?? Infinity);
  if (start < 0 || position - firstPosition >= MOST_EVENTS) return result;
  const keys = Object.keys(result);
  const own = events.slice(start, start + position - firstPosition + 1);
  const place = own.findIndex(({ data }) => {
    let shared = 0;
    return keys.some((key) => data[key] === result[key] && ++shared === FEWEST_SHARED_FIELDS);
  });
  const repeated = own[place];
  return repeated ? [place, changesFrom(repeated.data, result)] : result;
}
