import { invalidField, type Refusal } from '@leyline/kernel';
import { CsvError, parse, type Options } from 'csv-parse/sync';

const UNCLOSED = 'has a quotation mark that is not closed where its cell ends';
const STRAY = 'has a stray quotation mark';
const ADVICE = 'Put the whole cell in quotation marks, and write any inside it twice';

/** Blank rows are kept, so that rows have the numbers that the spreadsheet shows. */
function parsed(file: Buffer, options: Options): string[][] | CsvError {
  try {
    return parse(file, {
      bom: true,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      trim: true,
      ...options,
    });
  } catch (error) {
    if (error instanceof CsvError) return error;
    throw error;
  }
}

function broken(index: number, fault: string): Refusal {
  return invalidField(`row ${index + 1}`, `${fault}. ${ADVICE}`);
}

/** One record, whatever is broken further down. */
export function recordAt(file: Buffer, delimiter: string, index: number): string[] | undefined {
  const records = parsed(file, { delimiter, relax_quotes: true, to: index + 1 });
  return records instanceof CsvError ? undefined : records[index];
}

/** The first records of a file whose quoting can be read in only one way. */
export function readRecords(file: Buffer, delimiter: string | string[], to: number): string[][] | Refusal {
  const strict = parsed(file, { delimiter, to });
  if (!(strict instanceof CsvError)) return strict;
  if (strict.code !== 'INVALID_OPENING_QUOTE') return broken(Number(strict.records), UNCLOSED);

  // People type Ash "the Grey" and 6'2" without quoting the cell. The relaxed parser takes those, but also a
  // quotation that closes in the middle of a cell, which it shows by leaving the opening mark in place.
  const relaxed = parsed(file, { delimiter, to, relax_quotes: true });
  if (relaxed instanceof CsvError) return broken(Number(relaxed.records), UNCLOSED);
  const unclosed = relaxed.findIndex((cells) => cells.some((cell) => cell.startsWith('"')));
  if (unclosed >= 0) return broken(unclosed, UNCLOSED);
  const unopened = relaxed.findIndex((cells) => cells.some(endsUnopenedQuotation));
  return unopened >= 0 ? broken(unopened, STRAY) : relaxed;
}

/** After a digit, a lone mark is inches. */
function endsUnopenedQuotation(cell: string): boolean {
  return /\D"$/.test(cell) && cell.split('"').length % 2 === 0;
}
