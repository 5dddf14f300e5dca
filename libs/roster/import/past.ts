import { isDeepStrictEqual } from 'node:util';
import type { UnitOfWork } from '@leyline/engine';
import { AnyCharacter, CHARACTER, idIn, restoredVersion, RosterEntry, streamOf } from '@leyline/kernel';
import { valueAt } from '../columns.js';

/** The reason that an import gives UpdateCharacter. Stored events hold it, and it tells an import's edits from their consequences. */
export const IMPORTED = 'Imported from a roster';

/** A value that a field of a sheet has had. */
export interface Held {
  readonly value: unknown;
  /** Of the event that gave it. */
  readonly version: number;
  readonly isImported: boolean;
}

/** By path, the earliest value first. */
export type Past = ReadonlyMap<string, readonly Held[]>;

/** An undone import is forgotten, so that its file can be sent again. Any other undo is a change like the rest. */
function afterUndo(values: Held[], toVersion: number): Held[] {
  const undone = values.filter(({ version }) => version > toVersion);
  return undone.every(({ isImported }) => isImported)
    ? values.slice(0, values.length - undone.length)
    : values;
}

/** Reads from the log every value that some fields have had. Both maps are by character. */
export async function readPasts(
  work: UnitOfWork,
  wanted: ReadonlyMap<string, readonly string[]>,
): Promise<Map<string, Past>> {
  const { past: log, rules } = work;
  const { collection } = rules.ruleset.modelOf(CHARACTER);
  const pasts = new Map<string, Map<string, Held[]>>();
  if (wanted.size === 0 || !collection) return pasts;
  const pairs = [...wanted.keys()].map((id) => ({
    stream: streamOf(AnyCharacter, id),
    other: streamOf(RosterEntry, id),
  }));
  // Anyone can give that reason, but only an import writes a roster's entry in the same command.
  const listedAt = await log.versionsAlongside(pairs);
  const rulesAt = await work.pastRules();
  await log.trace(
    pairs.map(({ stream }) => stream),
    (event, state) => {
      const id = idIn(event.stream);
      if (!state) {
        pasts.delete(id);
        return;
      }
      const past = pasts.get(id) ?? new Map<string, Held[]>();
      const view = collection.view(state, rulesAt(event.position));
      const toVersion = restoredVersion(event);
      const isImported =
        event.data.reason === IMPORTED && (listedAt.get(event.stream)?.has(event.version) ?? false);
      for (const path of wanted.get(id) ?? []) {
        const value = valueAt(view, path);
        const before = past.get(path) ?? [];
        const values = toVersion === undefined ? before : afterUndo(before, toVersion);
        if (values.length === 0 || !isDeepStrictEqual(value, values.at(-1)?.value))
          values.push({ value, version: event.version, isImported });
        past.set(path, values);
      }
      pasts.set(id, past);
    },
  );
  return pasts;
}
