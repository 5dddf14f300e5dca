// A form that updates a sheet, while play goes on changing that sheet.
import type { Json, Schema } from '@leyline/client';
import { at, isList, isRecord } from '../schema/json.js';
import { canonical, isSame } from '../schema/same.js';
import { fieldsOf } from '../schema/shapes.js';
import { controlFor, needsYesOrNo, nothing, valueOf } from './draft.js';

/** Two drafts. Where they differ, the user has made an edit. */
export interface Revision {
  /** Each field as the sheet had it when the user began on it. */
  readonly before: Json;
  readonly draft: Json;
}

function groupAt(draft: unknown, key: string): Json {
  const group = at(draft, key);
  return isRecord(group) ? group : {};
}

function within({ before, draft }: Revision, key: string): Revision {
  return { before: groupAt(before, key), draft: groupAt(draft, key) };
}

/** Those of the sheet. What an update requires, such as its reason, is its own. */
function sheetFields(schema: Schema): [string, Schema][] {
  return fieldsOf(schema).filter(([key]) => !schema.required?.includes(key));
}

/** Gives a field its value in `other`, as one that is not edited, wherever `takes` says so. */
function taking(
  schema: Schema,
  revision: Revision,
  other: Json,
  takes: (field: { before: unknown; draft: unknown; other: unknown }) => boolean,
): Revision {
  const [before, draft] = [{ ...revision.before }, { ...revision.draft }];
  for (const [key, field] of sheetFields(schema)) {
    if (controlFor(field) === 'group') {
      const group = taking(field, within(revision, key), groupAt(other, key), takes);
      [before[key], draft[key]] = [group.before, group.draft];
    } else if (takes({ before: before[key], draft: draft[key], other: other[key] })) {
      before[key] = draft[key] = other[key];
    }
  }
  return { before, draft };
}

/** Brings each field that the user has not edited up to date with the sheet, which is given as a draft. */
export function following(schema: Schema, revision: Revision, sheet: Json): Revision {
  return taking(schema, revision, sheet, ({ before, draft }) => isSame(before, draft));
}

/** What has been recorded is an edit no longer. What was typed while it was on its way still is. */
export function afterSending(schema: Schema, revision: Revision, sent: Json): Revision {
  return taking(schema, revision, sent, ({ draft, other }) => isSame(draft, other));
}

/** What an update says of a field. Null clears it. */
function statedValue(schema: Schema, draft: unknown): unknown {
  const isUnanswered = controlFor(schema) === 'flag' && needsYesOrNo(schema);
  return valueOf(schema, draft) ?? (isUnanswered ? null : nothing(schema)) ?? null;
}

/** The user decides how often each item that they added or removed is there, and play decides the rest. */
function mergedList(
  before: readonly unknown[],
  edited: readonly unknown[],
  now: readonly unknown[],
): unknown[] {
  const tally = (list: readonly unknown[]) => {
    const counts = new Map<string, number>();
    for (const text of list.map(canonical)) counts.set(text, (counts.get(text) ?? 0) + 1);
    return (text: string) => counts.get(text) ?? 0;
  };
  const [had, wants, has] = [tally(before), tally(edited), tally(now)];
  const taken = new Map<string, number>();
  return [...edited, ...now].filter((item) => {
    const text = canonical(item);
    const count = (taken.get(text) ?? 0) + 1;
    taken.set(text, count);
    return count <= (wants(text) === had(text) ? has(text) : wants(text));
  });
}

function mergedMap(before: Json, edited: Json, now: Json): Json {
  const entries = Object.keys({ ...edited, ...now }).map((key) => {
    const isEdited = !isSame(at(before, key), at(edited, key));
    return [key, at(isEdited ? edited : now, key)] as const;
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** The server replaces a list or a map whole, so what play has done to one since the edit began is sent with it. */
function merged(before: unknown, edited: unknown, now: unknown): unknown {
  if (isList(before) && isList(edited) && isList(now)) return mergedList(before, edited, now);
  if (isRecord(before) && isRecord(edited) && isRecord(now)) return mergedMap(before, edited, now);
  return edited;
}

/** The user's edits and nothing else, as an update takes them. */
export function changesOf(schema: Schema, revision: Revision, sheet: Json): Json {
  const entries = sheetFields(schema).flatMap(([key, field]): [string, unknown][] => {
    if (controlFor(field) === 'group') {
      const changes = changesOf(field, within(revision, key), groupAt(sheet, key));
      return Object.keys(changes).length > 0 ? [[key, changes]] : [];
    }
    const [before, edited, now] = [revision.before, revision.draft, sheet].map((each) =>
      statedValue(field, at(each, key)),
    );
    return isSame(before, edited) ? [] : [[key, merged(before, edited, now)]];
  });
  return Object.fromEntries(entries);
}
