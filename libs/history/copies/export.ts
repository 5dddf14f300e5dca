import { isSpent } from '@leyline/engine';
import { Abort, idleTick, refuse, WORLD_STREAM, type Ruleset } from '@leyline/kernel';
import { asStream, tasksIn, type Admission, type KnownWorld, type Positioned } from '@leyline/platform';
import {
  checksumOf,
  currentEpoch,
  isIntact,
  parsedEvent,
  type UnparsedEvent,
  type WorldLog,
} from '@leyline/store';
import { commitmentIn } from '../verify/log-check.js';
import {
  checkedLine,
  EXPORT_FORMAT,
  EXPORT_VERSION,
  type ExportHeader,
  type JournalLine,
} from './export-format.js';
import { assertNoErasureAfter } from './unerased.js';

const LINES_A_STEP = 500;

function damaged(position: number, how: string): Abort {
  const forking = position > 1 ? ', or fork the world before that event and export the fork' : '';
  return new Abort(
    refuse(
      'log-damaged',
      `The event at position ${position} ${how}, and an export would pass it off as sound. Restore it from a backup${forking}.`,
    ),
  );
}

/** The log as it is stored, a page at a time. Throws at the first event that is altered or missing. */
async function* intactPages(log: WorldLog, head: number): AsyncGenerator<UnparsedEvent[]> {
  let position = 0;
  for await (const page of log.events.stored(head)) {
    for (const event of page) {
      if (event.position !== ++position) throw damaged(position, 'is missing');
      if (!isIntact(event))
        throw damaged(position, `(${event.type} of ${event.stream}) is not as it was stored`);
    }
    yield page;
  }
  if (position < head) throw damaged(position + 1, 'is missing');
}

async function headerOf(
  { id, setup, log }: KnownWorld,
  head: number,
  starts: number[],
): Promise<ExportHeader> {
  const seeds = (await log.seeds()).filter(
    ({ firstPosition, borrowed }) => firstPosition <= head && !borrowed,
  );
  const epoch = await currentEpoch(log.sql);
  return {
    format: EXPORT_FORMAT,
    version: EXPORT_VERSION,
    world: { id, name: setup.name, ruleset: setup.ruleset.id },
    events: head,
    seeds: seeds.map((each) => ({
      firstPosition: each.firstPosition,
      lastPosition: (starts.find((start) => start > each.firstPosition) ?? head + 1) - 1,
      seed: each.seed,
      salt: each.salt,
      ...(each.chosen && { chosen: true }),
      ...(isSpent(each, epoch) && { spent: true }),
    })),
  };
}

/** Entries come first: a command without events that is accepted meanwhile must not be there without its readings. */
async function* journalLines(log: WorldLog, head: number): AsyncGenerator<JournalLine[]> {
  const { journal } = log;
  const end = { entries: 0, notes: 0, readings: 0 };
  for await (const entries of journal.pages(0, head)) {
    end.entries += entries.length;
    yield entries.map((entry) => ({ entry }));
  }
  for await (const notes of journal.allNotes(head)) {
    end.notes += notes.length;
    yield notes.map((note) => ({ note }));
  }
  for await (const readings of journal.allReadings(head)) {
    end.readings += readings.length;
    yield readings.map((reading) => ({ reading }));
  }
  await assertNoErasureAfter(log, head);
  yield [{ end }];
}

function inTodaysShape(stored: UnparsedEvent, ruleset: Ruleset): UnparsedEvent {
  if (stored.schemaVersion === ruleset.modelOf(stored.stream).event(stored.type).schemaVersion) return stored;
  const event = ruleset.upcast(parsedEvent(stored));
  const json = JSON.stringify(event.data);
  return { ...event, json, checksum: checksumOf(event, json) };
}

/** The data goes into it unparsed. */
function eventLine(event: UnparsedEvent): string {
  const { position, time, stream, version, type, schemaVersion } = event;
  const { json, commandId, actor, recordedAt, last, checksum } = event;
  const before = JSON.stringify({ position, time, stream, version, type, schemaVersion });
  const after = JSON.stringify({ commandId, actor, recordedAt, last, checksum });
  return `${before.slice(0, -1)},"data":${json},${after.slice(1)}\n`;
}

async function* lines(log: WorldLog, header: ExportHeader): AsyncGenerator<string> {
  yield checkedLine(header);
  for await (const page of intactPages(log, header.events))
    yield page.map((event) => eventLine(inTodaysShape(event, log.ruleset))).join('');
  for await (const page of journalLines(log, header.events)) {
    // A page of readings may hold a season's.
    for (let start = 0; start < page.length; start += LINES_A_STEP) {
      yield page
        .slice(start, start + LINES_A_STEP)
        .map(checkedLine)
        .join('');
      await log.pause();
    }
  }
}

/** Reads the whole log before it gives the first line, since a stream that has begun can only break off. */
async function exportLines({ world }: Admission): Promise<Positioned<AsyncGenerator<string>>> {
  const clock = await world.log.settledClock();
  const [head, tick] = [clock.position, idleTick(clock)];
  const present = tick && { time: tick.to, keptUntil: tick.keeps.to };
  const seedStarts: number[] = [];
  for await (const page of intactPages(world.log, head)) {
    const own = page.filter(({ stream }) => stream === WORLD_STREAM).map(parsedEvent);
    seedStarts.push(...own.filter(commitmentIn).map(({ position }) => position));
  }
  return {
    position: head,
    body: lines(world.log, { ...(await headerOf(world, head, seedStarts)), present }),
  };
}

const task = tasksIn('libs/history/copies/export.js');

export const readExport = task('export', asStream<object>(exportLines));
