import {
  Abort,
  Amendments,
  endOfTime,
  invalidField,
  isRecord,
  kindIn,
  NewWorld,
  quote,
  periodsOf,
  readBody,
  Refusal,
  RULES_STREAM,
  RulesAmended,
  SeedReplaced,
  settingsFor,
  WorldCreated,
  WorldForked,
  type Head,
  type Periods,
  type Ruleset,
  type WorldEvent,
} from '@leyline/kernel';
import { tasksIn, type Identity, type TaskContext } from '@leyline/platform';
import { currentEpoch, DatabaseUnavailable, type EventRow, type StagedWorld } from '@leyline/store';
import { LogCheck } from '../verify/log-check.js';
import { withFreshSeed, withSameSeed } from './copied-seeds.js';
import { JOURNAL_SINCE, type ExportHeader } from './export-format.js';
import { ExportReader } from './export-reader.js';
import { importJournal } from './import-journal.js';
import { stage, type Filled, type Unpublished } from './staging.js';

const EVENTS_A_WRITE = 1000;

/** What the events of a file say of its seeds. */
interface Read {
  readonly head: Head;
  /** The header has the one that was in use at the end, and the world could have gone on with it at home. */
  readonly canKeepSeed: boolean;
  /** The position of the latest WorldForked. A version 1 export holds the seeds of a fork's parent. */
  readonly forkedAt: number;
}

/** An amendment passes the same checks as a Judge's. */
function amendmentFault(
  { type, stream, data }: WorldEvent,
  ruleset: Ruleset,
  periods: Periods,
): string | undefined {
  if (type !== RulesAmended.type || kindIn(stream) !== Amendments.name) return undefined;
  if (stream !== RULES_STREAM) return `an amendment belongs in ${RULES_STREAM}`;
  const { options, tables } = data;
  const calendar = { ...(isRecord(data.calendar) && data.calendar), ...periods };
  const choices = readBody(NewWorld, { ruleset: ruleset.id, options, tables, calendar });
  const settings = choices instanceof Refusal ? choices : settingsFor(ruleset, choices);
  return settings instanceof Refusal
    ? `its rules cannot be used: ${settings.detail.slice(0, -1)}`
    : undefined;
}

async function copyEvents(
  staged: StagedWorld,
  file: ExportReader,
  header: ExportHeader,
  first: EventRow,
  periods: Periods,
): Promise<Read> {
  const { seeds } = header;
  const check = new LogCheck(staged.log.ruleset, seeds, header.events);
  let unwritten: EventRow[] = [];
  let forkedAt = 0;
  // The database writes one page while the next is read.
  let writing = Promise.resolve();
  const write = async (rows: readonly EventRow[], line: number) => {
    if (!(await staged.add(rows)))
      throw file.fault('or one shortly before it repeats a version of its stream', line);
  };
  try {
    for (let row: EventRow | undefined = first; row;) {
      const event: WorldEvent = row.event;
      const fault = check.next(event) ?? amendmentFault(event, staged.log.ruleset, periods);
      if (fault) throw file.fault(`cannot be imported: ${fault}`);
      if (event.type === WorldForked.type) forkedAt = event.position;
      const isLast: boolean = event.position === header.events;
      if (unwritten.push(row) === EVENTS_A_WRITE || isLast) {
        await writing;
        writing = write(unwritten, file.line);
        writing.catch(() => undefined);
        unwritten = [];
      }
      row = isLast ? undefined : await file.event();
    }
  } finally {
    await writing;
  }
  const { position, time, isWhole } = check;
  if (position < header.events || !isWhole) {
    throw new Abort(invalidField('', `is cut short: it ends at event ${position} of ${header.events}`));
  }
  if (
    !seeds.every(
      (seed, index) =>
        seed.firstPosition > (seeds[index - 1]?.firstPosition ?? 0) && seed.firstPosition <= position,
    )
  ) {
    throw new Abort(invalidField('seeds', 'must be in order, and start within the events'));
  }
  const canKeepSeed = seeds.some((each) => each === check.seed && !each.spent);
  return { head: { position, time }, canKeepSeed, forkedAt };
}

/** Records the time that had passed, with nothing due, between the last event and the export. */
async function reachPresent(
  staged: StagedWorld,
  { present }: ExportHeader,
  last: Head,
  lastSecond: number,
): Promise<Head> {
  if (!present) return last;
  const { time: to, keptUntil } = present;
  if (to <= last.time || to > lastSecond)
    throw new Abort(invalidField('present.time', 'must be after the last event, and within the clock'));
  return staged.passIdleTime(last, to, keptUntil);
}

async function finish(
  staged: StagedWorld,
  { seeds }: ExportHeader,
  read: Read,
  keepSeed: boolean,
): Promise<Filled> {
  // An export is a backup too: the events that follow must not pass for those that once followed.
  const copy = { head: read.head, seeds, epoch: (await currentEpoch(staged.log.sql)).next };
  const filled =
    keepSeed && read.canKeepSeed
      ? await withSameSeed(staged, copy, read.forkedAt)
      : await withFreshSeed(staged, copy, (seedCommitment) =>
          SeedReplaced({ cause: 'import', seedCommitment }),
        );
  await staged.index(filled.head).catch((error: unknown) => {
    if (error instanceof DatabaseUnavailable || !(error instanceof Error)) throw error;
    throw new Abort(invalidField('', `cannot be replayed: ${error.message.replace(/\.$/, '')}`));
  });
  return filled;
}

/** The settings come from the first event, and pass the same checks as a new world's. */
async function importOf(
  { upload, database, rulesets }: TaskContext<Identity>,
  { keepSeed }: { readonly keepSeed: boolean },
): Promise<Unpublished> {
  const file = new ExportReader(upload);
  const header = await file.header();
  const ruleset = rulesets.get(header.world.ruleset);
  if (!ruleset)
    throw file.fault(
      `names a ruleset that this Leyline lacks: add ${quote(header.world.ruleset)} to LEYLINE_RULESETS`,
    );
  const first = await file.event();
  if (!first) throw new Abort(invalidField('', `is cut short: it has none of its ${header.events} events`));
  const { type, data } = first.event;
  if (type !== WorldCreated.type || data.ruleset !== ruleset.id) {
    throw file.fault(`must be the WorldCreated of a world that plays ${ruleset.id}`);
  }
  const { seedCommitment, ...chosen } = data;
  const choices = readBody(NewWorld, { ...chosen, name: header.world.name });
  const settings = choices instanceof Refusal ? choices : settingsFor(ruleset, choices);
  if (settings instanceof Refusal)
    throw file.fault(`has settings that cannot be used: ${settings.detail.slice(0, -1)}`);
  return stage(database, ruleset, settings, async (staged) => {
    const periods = periodsOf(settings.calendar);
    const read = await copyEvents(staged, file, header, first, periods);
    if (header.version >= JOURNAL_SINCE) await importJournal(staged, file, header.events);
    await file.expectEnd();
    const head = await reachPresent(staged, header, read.head, endOfTime(periods));
    return finish(staged, header, { ...read, head }, keepSeed);
  });
}

const task = tasksIn('libs/history/copies/import.js');

export const stageImport = task('import', importOf, { isRepeatable: false });
