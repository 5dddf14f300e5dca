import assert from 'node:assert/strict';
import type { Erasure } from '../erasure/erasure.js';
import { placeholderNumber } from '../free-text.js';
import type { Journal } from '../journal/journal.js';
import type { WorldEvent } from '../model/event.js';
import type { Entry } from '../model/model.js';
import { nameOf } from '../story.js';
import { isList, isRecord } from '../records.js';
import { ID_PATTERN, wordKey } from '../words.js';

export function rewriteInMemory(log: WorldEvent[], journal: Journal, erasure: Erasure): void {
  for (const event of erasure.events) log[event.position - 1] = event;
  journal.entries = journal.entries.map(
    (old) => erasure.entries.find(({ commandId }) => commandId === old.commandId) ?? old,
  );
  journal.notes = journal.notes.map(
    (old) => erasure.notes.find(({ rank, retcon }) => rank === old.rank && retcon === old.retcon) ?? old,
  );
  journal.readings = journal.readings.filter(
    (old) => !erasure.readings.some(({ key, by }) => key === old.key && by === old.by),
  );
}

/** As whole words, so that Ada is not found in Adamant. */
function holds(text: string, name: string): boolean {
  return text.includes(name) && `-${wordKey(text)}-`.includes(`-${wordKey(name)}-`);
}

function pathsTo(name: string, value: unknown, path: string): string[] {
  if (typeof value === 'string') return holds(value, name) ? [path] : [];
  const parts = isList(value) || isRecord(value) ? Object.entries(value) : [];
  return parts.flatMap(([key, part]) => pathsTo(name, part, `${path}.${key}`));
}

/**
 * An erasure goes by schemas, so this searches for what they did not declare. It passes over a name that something
 * else has too, or that could be an id.
 */
export function assertNamesGone(
  log: readonly WorldEvent[],
  { entries }: Journal,
  { character, names }: Erasure,
  aggregates: readonly Entry[],
): void {
  const others = aggregates.flatMap(({ state }) => (state ? nameOf(state) : []));
  const left = names
    .filter((name) => !ID_PATTERN.test(name) && placeholderNumber(name) === undefined)
    .filter((name) => !others.some((other) => holds(other, name)))
    .flatMap((name) => [
      ...log.flatMap(({ type, data }) => pathsTo(name, data, type)),
      ...entries.flatMap(({ name: command, body, result }) => pathsTo(name, { body, result }, command)),
    ]);
  assert(
    left.length === 0,
    `A name of ${character} outlasts its erasure, in ${[...new Set(left)].join(', ')}. Record an id in its place, or put the text in an object whose field "character" is that id.`,
  );
}
