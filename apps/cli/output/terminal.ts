import { once } from 'node:events';
import { exitWith } from '../failure.js';
import { safe } from './safe-text.js';
import { Table, type Column } from './table.js';

const WIDTH_OF_A_PIPE = 120;

export type Pages<Item> = AsyncIterable<readonly Item[]> | Iterable<readonly Item[]>;

/** A reader who has left, as `head` does, has what they wanted. */
function leave(error: NodeJS.ErrnoException): never {
  if (error.code !== 'EPIPE') {
    process.stderr.write(`leyline: Cannot write the output (${error.message}).\n`);
    exitWith('failed');
  }
  process.exit();
}

/** All that the CLI prints passes through here, where it is made safe for a terminal. */
export class Terminal {
  private isWatching = false;

  constructor(private readonly wantsJson: () => boolean) {
    process.stderr.on('error', () => undefined);
  }

  get json(): boolean {
    return this.wantsJson();
  }

  get width(): number {
    return process.stdout.columns || WIDTH_OF_A_PIPE;
  }

  /** As it is, so it must hold no user's text unless it goes to a file or a pipe. */
  async write(content: string | Uint8Array): Promise<void> {
    // Not before: a server must outlive the reader of its log.
    if (!this.isWatching) process.stdout.on('error', leave);
    this.isWatching = true;
    if (!process.stdout.write(content)) await once(process.stdout, 'drain');
  }

  lines(lines: readonly string[]): Promise<void> {
    return this.write(lines.map((line) => `${safe(line)}\n`).join(''));
  }

  /** One value: as JSON, or in words. */
  async show(value: unknown, inWords: () => readonly string[] | Promise<readonly string[]>): Promise<void> {
    await this.lines(this.json ? [JSON.stringify(value)] : await inWords());
  }

  /** A list of any length, printed as it arrives. The first page that has anything decides the columns. */
  async list<Item>(
    pages: Pages<Item>,
    columnsFor: (first: readonly Item[]) => readonly Column<Item>[],
    ifEmpty: string,
  ): Promise<void> {
    let table: Table<Item> | undefined;
    for await (const items of pages) {
      if (this.json) await this.lines(items.map((item) => JSON.stringify(item)));
      else if (items.length > 0) await this.lines((table ??= new Table(columnsFor(items))).lines(items));
    }
    if (!table) this.note(ifEmpty);
  }

  /** An aside for a person, kept out of what a pipe receives. */
  note(line: string): void {
    if (!this.json) process.stderr.write(`${safe(line)}\n`);
  }

  complain(value: unknown, inWords: readonly string[]): void {
    for (const line of this.json ? [JSON.stringify(value)] : inWords) process.stderr.write(`${safe(line)}\n`);
  }
}
