import { isDeepStrictEqual } from 'node:util';
import {
  Abort,
  invalidField,
  isPutIn,
  PastCorrected,
  positionOfNote,
  type WorldEvent,
} from '@leyline/kernel';
import type { StagedWorld } from '@leyline/store';
import type { JournalLine } from './export-format.js';
import type { ExportReader } from './export-reader.js';

const LINES_A_WRITE = 2000;
const BYTES_A_WRITE = 4 * 2 ** 20;

type Numbered = JournalLine & { readonly line: number };

/** Where the log ended once what a line holds was recorded. */
function positionOf({ entry, note, reading }: JournalLine): number {
  return note ? positionOfNote(note) : ((entry ?? reading)?.position ?? 0);
}

/** Whether it could have been recorded with the event at its position. */
function fits({ entry, note }: JournalLine, event: WorldEvent | undefined): boolean {
  if (!event) return false;
  const endsRetcon = event.type === PastCorrected.type;
  if (note) return note.retcon > 0 ? endsRetcon : note.commandId === event.commandId;
  if (!entry) return false;
  const { commandId, firstPosition, position } = entry;
  if (firstPosition <= position) return commandId === event.commandId;
  return firstPosition === position + 1 && (endsRetcon || !isPutIn(entry));
}

async function write(
  staged: StagedWorld,
  file: ExportReader,
  head: number,
  lines: readonly Numbered[],
): Promise<void> {
  const events = await staged.log.events.at(lines.filter(({ reading }) => !reading).map(positionOf));
  const stray = lines.find((each) =>
    each.reading
      ? positionOf(each) < 1 || positionOf(each) > head
      : !fits(each, events.get(positionOf(each))),
  );
  if (stray) throw file.fault(`does not belong with the events at position ${positionOf(stray)}`, stray.line);
  const isNew = await staged.addJournal({
    entries: lines.flatMap(({ entry }) => entry ?? []),
    notes: lines.flatMap(({ note }) => note ?? []),
    readings: lines.flatMap(({ reading }) => reading ?? []),
  });
  if (!isNew) throw file.fault('or one shortly before it repeats a command, a key or a note');
}

/** Reads the journal that follows a file's events, once the staged world has those. */
export async function importJournal(staged: StagedWorld, file: ExportReader, head: number): Promise<void> {
  const counts = { entries: 0, notes: 0, readings: 0 };
  let [unwritten, writtenTo] = [new Array<Numbered>(), file.bytesRead];
  for (;;) {
    const read = await file.journalLine();
    if (!read) throw new Abort(invalidField('', 'is cut short: it ends before its journal does'));
    if (read.end) {
      if (!isDeepStrictEqual(read.end, counts)) throw file.fault('counts other lines than the journal has');
      return write(staged, file, head, unwritten);
    }
    counts[read.entry ? 'entries' : read.note ? 'notes' : 'readings']++;
    unwritten.push({ ...read, line: file.line });
    if (unwritten.length < LINES_A_WRITE && file.bytesRead - writtenTo < BYTES_A_WRITE) continue;
    await write(staged, file, head, unwritten);
    [unwritten, writtenTo] = [[], file.bytesRead];
  }
}
