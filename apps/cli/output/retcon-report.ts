import type { CollectionDescription, Difference, RetconReport } from '@leyline/client';
import type { Almanac } from '../almanac.js';
import { counted, isList, isRecord, ownValue } from '../kernel.js';
import { refusedLines } from '../refused.js';
import { withDates } from './game-time.js';
import { GAP, padded, widthOf } from './table.js';
import { inline, label } from './values.js';

type Altered = readonly [field: string, change: string];

function onlyIn(list: readonly unknown[], other: readonly unknown[]): unknown[] {
  const unmatched = other.map((item) => JSON.stringify(item));
  return list.filter((item) => {
    const match = unmatched.indexOf(JSON.stringify(item));
    if (match >= 0) unmatched.splice(match, 1);
    return match < 0;
  });
}

/** If as many items went as came, each is taken to have become another. */
function alteredItems(path: string, before: readonly unknown[], after: readonly unknown[]): Altered[] {
  const [gone, come] = [onlyIn(before, after), onlyIn(after, before)];
  if (gone.length + come.length === 0) return [[path, 'in another order']];
  if (gone.length === come.length) return gone.flatMap((item, index) => alterations(path, item, come[index]));
  return [
    ...gone.map((item): Altered => [path, `without ${inline(item)}`]),
    ...come.map((item): Altered => [path, `with ${inline(item)}`]),
  ];
}

/** Only the parts that differ: of a group its fields, and of a list its items. */
function alterations(path: string, before: unknown, after: unknown): Altered[] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  if (isList(before) && isList(after)) return alteredItems(path, before, after);
  if (!isRecord(before) || !isRecord(after)) return [[path, `${inline(before)} → ${inline(after)}`]];
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    alterations(`${path} ${label(key)}`.trim(), ownValue(before, key), ownValue(after, key)),
  );
}

function differenceLines(
  { stream, before, after }: Difference,
  collections: readonly CollectionDescription[],
  almanac: Almanac,
): string[] {
  const name = stream.replace('/', ' ');
  if (!before || !after) return [`${name}: ${after ? 'new' : 'gone'}`];
  const { schema = {} } = collections.find(({ kind }) => stream.startsWith(`${kind}/`)) ?? {};
  const altered = alterations('', withDates(before, schema, almanac), withDates(after, schema, almanac));
  const width = Math.max(0, ...altered.map(([field]) => widthOf(field)));
  return [name, ...altered.map(([field, change]) => GAP + padded(field, width) + GAP + change)];
}

/** What a retcon did, or would do. */
export function retconLines(
  { differences, differenceCount, refused, from, to }: RetconReport,
  mood: 'done' | 'preview',
  collections: readonly CollectionDescription[],
  almanac: Almanac,
): string[] {
  const [changed, dropped] =
    mood === 'done'
      ? ['The retcon changed', 'Dropped']
      : ['The retcon would change', 'It would have to drop'];
  const sheets = differenceCount === 0 ? 'no sheet' : counted(differenceCount, 'sheet');
  const clock = from === to ? '' : `, and the date from ${almanac.date(from)} to ${almanac.date(to)}`;
  const unlisted = differenceCount - differences.length;
  const parts = [
    differences.flatMap((difference) => differenceLines(difference, collections, almanac)),
    unlisted > 0 ? [`And ${counted(unlisted, 'more sheet')}.`] : [],
    refused.length > 0
      ? [`${dropped} ${counted(refused.length, 'later command')}, now refused:`, ...refusedLines(refused)]
      : [],
  ];
  return [
    `${changed} ${sheets}${clock}.`,
    ...parts.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : [])),
  ];
}
