import {
  invalidField,
  isList,
  isStorableText,
  listed,
  own,
  quote,
  Refusal,
  refuse,
  wordKey,
  type Issue,
  type Ruleset,
} from '@leyline/kernel';
import { CsvError, parse } from 'csv-parse/sync';
import { readCell } from './cells.js';
import { columnFinder, columnsOf, kindNamedIn, type Column } from './columns.js';
import { MOST_ROWS, type Roster, type Row } from './rows.js';

const DELIMITERS = [',', ';', '\t', '|'];
const ROWS_ABOVE_HEADER = 50;
const MOST_COLUMNS = 1000;

/** Blank rows are kept, so that rows have the numbers that the spreadsheet shows. */
function records(file: Buffer, delimiter: string, to?: number): string[][] {
  const rows = parse(file, {
    bom: true,
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== '\t',
    to,
  });
  // An export puts an apostrophe before what a spreadsheet would take for a formula.
  return rows.map((cells) => cells.map((cell) => cell.replace(/^'(?=[=+\-@\t\r＝＋－＠])/, '').trim()));
}

interface Header {
  readonly delimiter: string;
  readonly index: number;
  readonly known: number;
}

/** The row near the top, under the delimiter, that names the most columns. */
function findHeader(file: Buffer, find: (heading: string) => Column | undefined): Header | undefined {
  let best: Header | undefined;
  for (const delimiter of DELIMITERS) {
    for (let index = 0; index < ROWS_ABOVE_HEADER; index++) {
      // Row by row, since what is broken further down must not hide the header.
      const [cells] = attempt(() => records(file, delimiter, index + 1).slice(index)) ?? [];
      if (!cells) break;
      const known = cells.slice(0, MOST_COLUMNS).filter(find).length;
      if (known > (best?.known ?? 0)) best = { delimiter, index, known };
      if (known > 2) break;
    }
  }
  return best;
}

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

function headerFaults(
  label: string,
  found: readonly (Column | undefined)[],
  columns: readonly Column[],
): Issue[] {
  const missing = columns
    .filter((column) => column.isRequired && !found.includes(column))
    .map(({ heading }) => heading);
  const twice = columns.filter((column) => found.indexOf(column) !== found.lastIndexOf(column));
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
    const keys = cells.get(own(ruleset.roster.keyedBy ?? {}, path) ?? '');
    if (typeof value === 'number' && isList(keys))
      cells.set(path, Object.fromEntries(keys.map((key) => [key, value])));
  }
  return cells;
}

export function readCsv(file: Buffer, ruleset: Ruleset): Roster | Refusal {
  const columns = columnsOf(ruleset);
  const find = columnFinder(columns, ruleset);
  const header = findHeader(file, find);
  if (!header) {
    const required = columns.filter(({ isRequired }) => isRequired).map(({ heading }) => heading);
    return invalidField('', `has no header row. Send a CSV file with the columns ${listed(required)}`);
  }
  let table: string[][];
  try {
    table = records(file, header.delimiter, ROWS_ABOVE_HEADER + MOST_ROWS * 3);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return invalidField(`row ${Number(error.records) + 1}`, 'has a quotation mark that is never closed');
  }
  const headings = table[header.index] ?? [];
  if (table.length >= MOST_ROWS * 3 || headings.length > MOST_COLUMNS) return tooLarge();

  const found = headings.map(find);
  const headerLabel = `row ${header.index + 1}`;
  const faults = headerFaults(headerLabel, found, columns);
  if (faults.length > 0) return { rows: [], faults, warnings: [], skipsUnknown: false };
  const warnings = headings.flatMap((heading, index) =>
    heading === '' || found[index]
      ? []
      : {
          path: `${headerLabel}, column ${quote(heading)}`,
          message: 'is not part of a sheet, and is left out',
        },
  );
  const sourceOf = (path: string) => {
    const index = found.findIndex((column) => column && `${path}.`.startsWith(`${column.path}.`));
    return `column ${headings[index] ?? path}`;
  };

  const rows: Row[] = [];
  table.forEach((texts, index) => {
    const isHeader = texts.every((text, at) => text === (headings[at] ?? ''));
    if (
      index < header.index ||
      isHeader ||
      texts.every((text, at) => text === '' || (at < found.length && !found[at]))
    )
      return;
    const label = `row ${index + 1}`;
    const garbled = texts.findIndex(
      (text, at) => found[at] && (text.includes('\uFFFD') || !isStorableText(text)),
    );
    if (garbled >= 0) {
      faults.push({
        path: `${label}, column ${headings[garbled] ?? ''}`,
        message: 'is not text in UTF-8. Save the file as "CSV UTF-8"',
      });
    } else if (texts.slice(headings.length).some((text) => text !== '')) {
      faults.push({
        path: label,
        message: `has more cells than the header. Put a cell that holds ${quote(header.delimiter)} in quotation marks`,
      });
    } else rows.push({ label, cells: cellsIn(texts, found, ruleset), sourceOf });
  });
  return rows.length > MOST_ROWS ? tooLarge() : { rows, faults, warnings, skipsUnknown: false };
}

function tooLarge(): Refusal {
  return refuse(
    'too-large',
    `A roster may have ${MOST_ROWS} rows of ${MOST_COLUMNS} columns. Send it in parts.`,
  );
}
