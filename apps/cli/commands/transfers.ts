import { createReadStream } from 'node:fs';
import type { Upload } from '@leyline/client';
import type { Command } from 'commander';
import { waitAsLongAsItTakes } from '../connection.js';
import type { Context, OpenWorld } from '../context.js';
import { Failure, messageOf } from '../failure.js';
import { examples } from '../input/arguments.js';
import { openSource, type Source } from '../input/source.js';
import { counted } from '../kernel.js';
import { save, STANDARD_STREAM, type Replacing } from '../output/destination.js';
import { withProgress, type Report } from '../output/progress.js';
import { keyOption, type Keyed } from '../sending.js';

const LINE_FEED = 10;
const LONGEST_LINE = 2 ** 20;
const LONGEST_ENDING = 200;

/** Holds an export's lines to its header, since a proxy can cut a stream short without a sign. */
class ExportCount {
  /** As the header promises. */
  events?: number;
  private lines = 0;
  private header = '';
  private ending = '';

  get share(): number {
    return Math.min(1, (this.lines - 1) / (this.events ?? Infinity));
  }

  /** From version 2 on, the journal follows the events, and has a last line of its own. */
  get isWhole(): boolean {
    const hasJournal = Number(/"version":\s*(\d+)/.exec(this.header)?.[1]) >= 2;
    return this.share === 1 && (!hasJournal || /\n\{"end":.*\n$/.test(this.ending));
  }

  add(bytes: Uint8Array): void {
    if (this.lines === 0 && this.header.length < LONGEST_LINE)
      this.header += Buffer.from(bytes).toString('latin1');
    this.ending = (this.ending + Buffer.from(bytes.subarray(-LONGEST_ENDING)).toString('latin1')).slice(
      -LONGEST_ENDING,
    );
    for (let at = -1; (at = bytes.indexOf(LINE_FEED, at + 1)) >= 0;) this.lines++;
    // Inside a JSON string, these quotes would be escaped.
    const promised = this.lines > 0 && this.events === undefined && /"events":\s*(\d+)/.exec(this.header);
    if (promised) this.events = Number(promised[1]);
  }
}

async function* exported({ world }: OpenWorld, count: ExportCount, report: Report, signal?: AbortSignal) {
  const brokeOff = (why: string) => new Failure('unavailable', `The export broke off (${why}). Try again.`);
  const stream = await world.history.export({ signal });
  try {
    for await (const bytes of stream) {
      count.add(bytes);
      report(count.share);
      yield bytes;
    }
  } catch (error) {
    throw brokeOff(messageOf(error));
  }
  if (!count.isWhole) throw brokeOff('its end is missing');
}

function upload({ chunks, size }: Source, count: ExportCount, report: Report): ReadableStream<Uint8Array> {
  const iterator = chunks[Symbol.asyncIterator]();
  let sent = 0;
  return new ReadableStream({
    async pull(controller) {
      const next = await iterator.next();
      if (next.done) {
        controller.close();
        return;
      }
      count.add(next.value);
      controller.enqueue(next.value);
      if (size > 0) report((sent += next.value.length) / size);
    },
  });
}

/** A file is read anew for each try. A pipe, which has no size, can be read only once. */
function uploadOf(file: string, source: Source, count: ExportCount, report: Report): Upload {
  if (source.size === 0) return upload(source, count, report);
  return () => upload({ ...source, chunks: createReadStream(file) }, count, report);
}

export function addTransfers(program: Command, context: Context): void {
  const { terminal } = context;

  program
    .command('export')
    .description('save a world’s whole history, with its secrets and dice seeds')
    .argument('[file]', 'by default, <world>.ndjson; - for standard output')
    .option('--force', 'replace the file if it exists')
    .addHelpText('after', examples('-w auran export', '-w auran export - | gzip > auran.ndjson.gz'))
    .action(async (named: string | undefined, options: Replacing) => {
      const opened = await context.openWorld();
      const file = named ?? `${opened.view.id}.ndjson`;
      const count = new ExportCount();
      const write = (report: Report) =>
        save(file, (signal) => exported(opened, count, report, signal), terminal, options);
      if (file === STANDARD_STREAM) return write(() => undefined);
      await withProgress('Exporting', write);
      const { events = 0 } = count;
      await terminal.show({ file, events }, () => [`Exported ${counted(events, 'event')} to ${file}.`]);
    });

  program
    .command('import')
    .description('make a new world from an export: all of it, or nothing (operator)')
    .argument('<file>', 'an export; - for standard input')
    .argument('<id>', 'of the new world')
    .option('--keep-seed', 'go on with the same dice seed: for moving a world, not for copying one')
    .addOption(keyOption())
    .addHelpText(
      'after',
      examples('import auran.ndjson auran-again', 'import auran.ndjson auran --keep-seed'),
    )
    .action(async (file: string, id: string, options: Keyed & { keepSeed?: boolean }) => {
      const { leyline } = context;
      await waitAsLongAsItTakes();
      const source = await openSource(file);
      const count = new ExportCount();
      const world = await withProgress('Importing', (report) =>
        leyline
          .importWorld(id, uploadOf(file, source, count, report), options)
          .finally(() => source.chunks.destroy()),
      );
      const view = await world.describe();
      const { events = view.position } = count;
      const seed = view.position > events ? ', with a fresh seed' : '';
      await terminal.show(view, () => [`Imported ${counted(events, 'event')} as ${view.id}${seed}.`]);
    });
}
