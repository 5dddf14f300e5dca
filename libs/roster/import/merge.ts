import { isList, isRecord, nameKey, plainName, wordKey } from '@leyline/kernel';
import type { Column } from '../columns.js';
import { labelAt } from '../labels.js';
import type { Held } from './past.js';

/** A value as text that is the same however its words are spelt and ordered. */
function essenceOf(value: unknown): string {
  if (isList(value)) return JSON.stringify(value.map(essenceOf).sort());
  if (isRecord(value)) return essenceOf(Object.entries(value).map(([key, each]) => `${key} ${String(each)}`));
  return typeof value === 'string' ? wordKey(value) || value : JSON.stringify(value ?? null);
}

/** The items of a list or the entries of a map, each under the key of its part. */
function membersOf(
  value: unknown,
): { readonly key: string; readonly name: string; readonly value: unknown }[] {
  if (isList(value)) return value.map((item) => ({ key: essenceOf(item), name: '', value: item }));
  if (!isRecord(value)) return [];
  return Object.entries(value).map(([name, each]) => ({ key: essenceOf(name), name, value: each }));
}

/** What can change apart from the rest of a value, such as one spell of a repertoire. A part that is absent has no key. */
function partsOf({ path, form }: Column, value: unknown): ReadonlyMap<string, string> {
  const parts = new Map<string, string>();
  if (path === 'name' && typeof value === 'string')
    return parts.set('name', nameKey(value)).set('spelling', plainName(value));
  if (labelAt(path) !== undefined) return parts.set('', JSON.stringify(value ?? null));
  if (form === 'value' || typeof value === 'number') return parts.set('', essenceOf(value));
  for (const member of membersOf(value))
    parts.set(member.key, `${parts.get(member.key) ?? ''} ${essenceOf(member.value)}`);
  return parts;
}

function differingParts(one: ReadonlyMap<string, string>, other: ReadonlyMap<string, string>): string[] {
  return [...new Set([...one.keys(), ...other.keys()])].filter((key) => one.get(key) !== other.get(key));
}

export function isSame(column: Column, one: unknown, other: unknown): boolean {
  return one === other || differingParts(partsOf(column, one), partsOf(column, other)).length === 0;
}

export interface Versions {
  /** In the file. */
  readonly given: unknown;
  /** On the sheet. */
  readonly present: unknown;
  /** In the last roster that had the cell. */
  readonly listed: unknown;
  readonly past: readonly Held[];
}

export interface Merged {
  /** What the sheet is to have, unless it stays as it is. */
  readonly edit?: unknown;
  /** Whether that is all that the cell says. */
  readonly isWhole: boolean;
}

/**
 * A file does not say how old it is. So a part of a cell counts as the Judge's edit only if no older file could
 * hold it: it is not what the last roster said, nor anything that the sheet had before play last changed that part.
 */
export function merge(column: Column, { given, present, listed, past }: Versions): Merged {
  const parts = partsOf(column, given);
  const listedParts = listed === undefined ? undefined : partsOf(column, listed);
  const history = past.map(({ value, isImported }) => ({ parts: partsOf(column, value), isImported }));
  const isOld = (key: string) => {
    if (listedParts && listedParts.get(key) === parts.get(key)) return true;
    const first = history.findIndex((held) => held.parts.get(key) === parts.get(key));
    const played = history.findLastIndex(
      (held, at) => !held.isImported && held.parts.get(key) !== history[at - 1]?.parts.get(key),
    );
    return first >= 0 && first < played;
  };

  const differing = differingParts(parts, partsOf(column, present));
  const edited = new Set(differing.filter((key) => !isOld(key)));
  if (edited.size === differing.length) return { edit: given, isWhole: true };
  if (edited.size === 0 || column.form === 'value') return { isWhole: false };
  const members = [
    ...membersOf(present).filter(({ key }) => !edited.has(key)),
    ...membersOf(given).filter(({ key }) => edited.has(key)),
  ];
  const edit = isList(given)
    ? members.map(({ value }) => value)
    : Object.fromEntries(members.map(({ name, value }) => [name, value]));
  return { edit, isWhole: false };
}
