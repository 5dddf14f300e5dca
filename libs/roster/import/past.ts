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

/** An import that is undone or dropped is forgotten, so that its file can be sent again. Any other undo or retcon is a change like the rest. */
function afterUndo(values: readonly Held[], toVersion: number): readonly Held[] {
  const undone = values.filter(({ version }) => version > toVersion);
  return undone.every(({ isImported }) => isImported)
    ? values.slice(0, values.length - undone.length)
    : values;
}

function isLast(values: readonly Held[], { value }: Held): boolean {
  return values.length > 0 && isDeepStrictEqual(value, values.at(-1)?.value);
}

/** A retcon is one change, from the sheet that it found to the one that it left: no file has what lies between. */
interface Retelling {
  /** The position of its PastCorrected. */
  readonly end: number;
  readonly toVersion: number;
  readonly before: Past | undefined;
}

/** Reads from the log every value that some fields have had. Both maps are by character. */
export async function readPasts(
  work: UnitOfWork,
  wanted: ReadonlyMap<string, readonly string[]>,
): Promise<Map<string, Past>> {
  const { past: log, rules } = work;
  const { collection } = rules.ruleset.modelOf(CHARACTER);
  const pasts = new Map<string, Past>();
  if (wanted.size === 0 || !collection) return pasts;
  const pairs = [...wanted.keys()].map((id) => ({
    stream: streamOf(AnyCharacter, id),
    other: streamOf(RosterEntry, id),
  }));
  // Anyone can give that reason, but only an import writes a roster's entry in the same command.
  const listedAt = await log.versionsAlongside(pairs);
  const rulesAt = await work.pastRules();
  const { events: corrections } = await work.corrections();
  const retcons = new Map<string, Retelling>();
  const streams = pairs.map(({ stream }) => stream);
  await log.replay(streams, {
    see(event, state) {
      const { stream, position, version, data } = event;
      const id = idIn(stream);
      const toVersion = restoredVersion(event);
      if (!state && !data.recreated) pasts.delete(id);
      if (toVersion !== undefined && data.cause !== undefined) {
        const end = corrections.find((correction) => correction.position > position)?.position ?? Infinity;
        retcons.set(id, { end, toVersion, before: pasts.get(id) });
      }
      if (!state) return;
      const retcon = position < (retcons.get(id)?.end ?? 0) ? retcons.get(id) : undefined;
      const before = retcon ? retcon.before : pasts.get(id);
      const view = collection.view(state, rulesAt(position));
      const isImported =
        (data.reason === IMPORTED || 'labels' in data) && (listedAt.get(stream)?.has(version) ?? false);
      const past = (wanted.get(id) ?? []).map((path) => {
        const held = { value: valueAt(view, path), version, isImported };
        const [values = [], latest = []] = [before?.get(path), pasts.get(id)?.get(path)];
        if (isLast(latest, held)) return [path, latest] as const;
        if (retcon && isLast(values, held)) return [path, values] as const;
        const back = retcon?.toVersion ?? toVersion;
        const left = back === undefined ? values : afterUndo(values, back);
        return [path, isLast(left, held) ? left : [...left, held]] as const;
      });
      pasts.set(id, new Map(past));
    },
  });
  return pasts;
}
