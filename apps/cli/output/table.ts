import stringWidth from 'string-width';
import { safe } from './safe-text.js';
import { inline } from './values.js';

export type Column<Row> = readonly [heading: string, cell: (row: Row) => unknown];

export const GAP = '  ';

export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

export function padded(text: string, width: number, toRight = false): string {
  const padding = ' '.repeat(Math.max(0, width - widthOf(text)));
  return toRight ? padding + text : text + padding;
}

/** Aligned columns. Rows may come in many batches: a column then widens as it must, and is never cut. */
export class Table<Row> {
  private readonly widths: number[];
  private isNumeric?: readonly boolean[];

  constructor(private readonly columns: readonly Column<Row>[]) {
    this.widths = columns.map(([heading]) => widthOf(heading));
  }

  /** The first batch comes under the headings. */
  lines(rows: readonly Row[]): string[] {
    const headings = this.isNumeric ? [] : [this.columns.map(([heading]) => heading.toUpperCase())];
    const isNumeric = (this.isNumeric ??= this.columns.map(([, cell]) =>
      rows.some((row) => typeof cell(row) === 'number'),
    ));
    const texts = rows.map((row) => this.columns.map(([, cell]) => safe(inline(cell(row)))));
    for (const cells of texts) {
      cells.forEach((text, index) => (this.widths[index] = Math.max(this.widths[index] ?? 0, widthOf(text))));
    }
    return [...headings, ...texts].map((cells) =>
      cells
        .map((text, index) => padded(text, this.widths[index] ?? 0, isNumeric[index]))
        .join(GAP)
        .trimEnd(),
    );
  }
}

export function table<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): string[] {
  return rows.length > 0 ? new Table(columns).lines(rows) : [];
}
