import { isUtf8 } from 'node:buffer';
import {
  invalidField,
  isList,
  isStorableText,
  listed,
  ownValue,
  quote,
  Refusal,
  refuse,
  wordKey,
  type Issue,
  type Ruleset,
} from '@leyline/kernel';
import { KindGuard } from '@sinclair/typebox';
import { columnFinder, columnsOf, kindNamedIn, type Column } from '../columns.js';
import { MOST_ROWS, type Roster, type Row } from '../rows.js';
import { readCell } from './cells.js';
import { readRecords, recordAt } from './records.js';

const DELIMITERS = [',', ';', '\t', '|'];
const ROWS_ABOVE_HEADER = 50;
const MOST_COLUMNS = 1000;
const RUNS_ON = 'has a quotation that runs on into the rows below. Close it where its cell ends';
const CSV = { skipsUnknown: false, adviceOnNamesakes: 'Add an id column' };

interface Header {
  readonly delimiter: string;
  readonly index: number;
  readonly headings: readonly string[];
  /** The column under each heading, if it is one. */
  readonly found: readonly (Column | undefined)[];
}

/** The row near the top, under the delimiter, that names the most columns. */
function findHeader(file: Buffer, find: (heading: string) => Column | undefined): Header | undefined {
  let best: Header | undefined;
  let most = 0;
  for (const delimiter of DELIMITERS) {
    for (let index = 0; index < ROWS_ABOVE_HEADER; index++) {
      const headings = recordAt(file, delimiter, index)?.map((text) => text.trim());
      if (!headings) break;
      const found = headings.slice(0, MOST_COLUMNS).map(find);
      const known = found.filter(Boolean).length;
      if (known > most) [best, most] = [{ delimiter, index, headings, found }, known];
      if (known > 2) break;
    }
  }
  return best;
}

function headerFaults(
  label: string,
  found: readonly (Column | undefined)[],
  columns: readonly Column[],
): Issue[] {
  const missing = columns
    .filter((column) => column.isRequired && !found.includes(column))
    .map(({ heading }) => heading);
  const twice = [...new Set(found)].flatMap((column) =>
    column && found.indexOf(column) !== found.lastIndexOf(column) ? column : [],
  );
  return [
    ...(missing.length > 0
      ? [{ path: label, message: `is the header, and lacks the column ${listed(missing)}` }]
      : []),
    ...twice.map(({ heading }) => ({ path: `${label}, column ${heading}`, message: 'is there twice' })),
  ];
}

function cellsIn(
  texts: readonly string[],
  found: readonly (Column | undefined)[],
  ruleset: Ruleset,
): Map<string, unknown> {
  const cells = new Map<string, unknown>();
  texts.forEach((text, index) => {
    const column = found[index];
    if (!column || text === '') return;
    const catalogue = ruleset.models.get(kindNamedIn(column) ?? '')?.catalogue;
    cells.set(
      column.path,
      readCell(text, column, (name) => catalogue?.has(wordKey(name)) ?? false),
    );
  });
  for (const [path, value] of cells) {
    const keys = cells.get(ownValue(ruleset.roster.keyedBy ?? {}, path) ?? '');
    if (typeof value === 'number' && isList(keys))
      cells.set(path, Object.fromEntries(keys.map((key) => [key, value])));
  }
  return cells;
}

/**
 * A quotation that is left open and a stray mark further down make one well-formed cell of all the rows between.
 * It shows in that, without the marks, more than one of the record's lines would be a character.
 */
function holdsSeveralRows(texts: readonly string[], { delimiter, found }: Header): boolean {
  const isMultiline = (text: string) => /[\r\n]/.test(text);
  if (!texts.some(isMultiline)) return false;
  const fits = (column: Column | undefined, text = '') =>
    !column?.isRequired ||
    (text !== '' &&
      (!KindGuard.IsInteger(column.item) || Number.isInteger(readCell(text, column, () => false))));
  const lines = texts
    .map((text) => (isMultiline(text) ? text : text.replaceAll(delimiter, ' ')))
    .join(delimiter)
    .split(/[\r\n]+/)
    .map((line) => line.split(delimiter));
  return lines.filter((cells) => found.every((column, at) => fits(column, cells[at]?.trim()))).length > 1;
}

function rowFault(
  label: string,
  texts: readonly string[],
  header: Header,
  isUnicode: boolean,
): Issue | undefined {
  const { delimiter, headings, found } = header;
  // U+FFFD stands for a lost letter, and would make a twin by name. But a sheet may hold it, and so may its export.
  const mayHoldSubstitute = isUnicode && texts.some((text, at) => found[at]?.path === 'id' && text !== '');
  const garbled = texts.findIndex(
    (text, at) => found[at] && (!isStorableText(text) || (text.includes('\uFFFD') && !mayHoldSubstitute)),
  );
  if (garbled >= 0) {
    const path = `${label}, column ${headings[garbled] ?? ''}`;
    return { path, message: 'is not text in UTF-8. Save the file as "CSV UTF-8"' };
  }
  if (texts.slice(headings.length).some((text) => text !== '')) {
    const message = `has more cells than the header. Put a cell that holds ${quote(delimiter)} in quotation marks`;
    return { path: label, message };
  }
  return undefined;
}

function columnsLeftOut(label: string, { headings, found }: Header, body: readonly string[][]): Issue[] {
  return headings.flatMap((heading, at) => {
    if (found[at]) return [];
    if (heading !== '')
      return {
        path: `${label}, column ${quote(heading)}`,
        message: 'is not part of a sheet, and is left out',
      };
    const isUsed = body.some((texts) => texts[at]?.trim());
    return isUsed ? { path: `${label}, column ${at + 1}`, message: 'has no heading, and is left out' } : [];
  });
}

export function readCsv(file: Buffer, ruleset: Ruleset): Roster | Refusal {
  const columns = columnsOf(ruleset);
  const header = findHeader(file, columnFinder(columns, ruleset));
  // Broken quoting can hide the header, and is then the better thing to name.
  const table = readRecords(file, header?.delimiter ?? DELIMITERS, ROWS_ABOVE_HEADER + MOST_ROWS * 3);
  if (table instanceof Refusal) return table;
  if (!header) {
    const required = columns.filter(({ isRequired }) => isRequired).map(({ heading }) => heading);
    return invalidField('', `has no header row. Send a CSV file with the columns ${listed(required)}`);
  }
  const { headings, found } = header;
  if (table.length >= MOST_ROWS * 3 || headings.length > MOST_COLUMNS) return tooLarge();

  const headerLabel = `row ${header.index + 1}`;
  const faults = headerFaults(headerLabel, found, columns);
  if (faults.length > 0) return { ...CSV, rows: [], faults, warnings: [] };
  const sourceOf = (path: string) => {
    const exact = found.findIndex((column) => column?.path === path);
    const index =
      exact >= 0 ? exact : found.findIndex((column) => column && path.startsWith(`${column.path}.`));
    return `column ${headings[index] ?? path}`;
  };

  const isUnicode = isUtf8(file);
  const body = table.slice(header.index + 1);
  const rows: Row[] = [];
  for (const [index, record] of body.entries()) {
    const texts = record.map((text) => text.trim());
    if (texts.every((text, at) => text === (headings[at] ?? ''))) continue;
    const label = `row ${header.index + index + 2}`;
    const fault = holdsSeveralRows(record, header)
      ? { path: label, message: RUNS_ON }
      : rowFault(label, texts, header, isUnicode);
    if (fault) faults.push(fault);
    else if (texts.some((text, at) => found[at] && text !== ''))
      rows.push({ label, cells: cellsIn(texts, found, ruleset), sourceOf });
  }
  if (rows.length > MOST_ROWS) return tooLarge();
  return { ...CSV, rows, faults, warnings: columnsLeftOut(headerLabel, header, body) };
}

function tooLarge(): Refusal {
  return refuse(
    'too-large',
    `A roster may have ${MOST_ROWS} rows of ${MOST_COLUMNS} columns. Send it in parts.`,
  );
}
