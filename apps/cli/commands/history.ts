import type { EventQuery, JournalledCommand, WorldEvent } from '@leyline/client';
import { Option, type Command } from 'commander';
import { almanacOf } from '../almanac.js';
import { waitAsLongAsItTakes } from '../connection.js';
import type { Context, OpenWorld } from '../context.js';
import { invalid } from '../failure.js';
import {
  examples,
  identifier,
  momentOf,
  periodOf,
  several,
  whole,
  withMoment,
  withPeriod,
  type MomentOptions,
  type PeriodOptions,
} from '../input/arguments.js';
import { LARGEST_PAGE, pageSize, pagesOf } from '../input/paging.js';
import { interruptible } from '../interruption.js';
import type { Column } from '../output/table.js';
import { COLLECTION } from './views.js';

interface Watching {
  readonly type?: string[];
  readonly after?: number;
}

interface Reading extends Watching {
  readonly limit?: number;
  readonly last?: number;
  readonly ticks?: boolean;
}

interface Journalling extends Omit<Reading, 'type' | 'last'> {
  readonly command?: string[];
}

type Named = [collection: string | undefined, id: string | undefined];

async function columnsFor({ view }: OpenWorld): Promise<Column<WorldEvent>[]> {
  const almanac = await almanacOf(view.calendar);
  return [
    ['position', ({ position }) => position],
    ['date', ({ time }) => almanac.date(time)],
    ['event', ({ type }) => type],
    ['what happened', ({ sentence }) => sentence],
  ];
}

async function journalColumns({ view }: OpenWorld): Promise<Column<JournalledCommand>[]> {
  const almanac = await almanacOf(view.calendar);
  return [
    ['position', ({ position }) => position],
    ['date', ({ time }) => almanac.date(time)],
    ['id', ({ commandId }) => commandId],
    ['status', ({ status }) => status],
    ['command', ({ command }) => command],
    ['body', ({ body }) => body],
  ];
}

/** The log is read forwards only, so this starts further and further back until it has enough. */
async function latest({ world, view }: OpenWorld, query: EventQuery, count: number): Promise<WorldEvent[]> {
  for (let reach = count; ; reach *= 8) {
    const after = Math.max(0, view.position - reach);
    let events: WorldEvent[] = [];
    for await (const page of pagesOf(world.history.events({ ...query, after, limit: LARGEST_PAGE }))) {
      events = events.concat(page).slice(-count);
    }
    if (events.length === count || after === 0) return events;
  }
}

export function addHistory(program: Command, context: Context): void {
  const { terminal } = context;

  const about = (name: string) =>
    program
      .command(name)
      .argument('[collection]', `for one story only: ${COLLECTION}`)
      .argument('[id]', 'whose story', identifier);

  async function subjectOf(opened: OpenWorld, [name, id]: Named) {
    if (name === undefined) return undefined;
    if (id === undefined) throw invalid('Give a collection and an id, as in "character baldur", or neither.');
    const { path, kind } = await context.collection(opened, name);
    return { path, kind, id };
  }

  /** A misspelt id or type would pass for an empty history. */
  async function filterOf(opened: OpenWorld, named: Named, { type }: Watching) {
    const subject = await subjectOf(opened, named);
    const stream =
      subject && `${subject.kind}/${(await opened.world.history.get(subject.path, subject.id)).id}`;
    if (type !== undefined) {
      const types = new Set((await context.rulesetOf(opened)).events.map((event) => event.type));
      const unknown = type.find((name) => !types.has(name));
      if (unknown !== undefined)
        throw invalid(`There is no event "${unknown}". There are ${[...types].join(', ')}.`);
    }
    return { stream, type, sentences: true };
  }

  withPeriod(about('history'))
    .description('list a world’s events, or those of one character or place')
    .option('--type <events>', 'only these, such as StigmaGained, with commas between', several)
    .option('--after <position>', 'start after this event', whole(0))
    .option('--limit <count>', 'only the first so many', whole(1))
    .addOption(
      new Option('--last <count>', 'only the latest so many')
        .argParser(whole(1, 100_000))
        .conflicts(['after', 'limit']),
    )
    .option('--ticks', 'each of a long run of the clock’s own advances, and not only the last')
    .addHelpText('after', examples('history --last 20', 'history character baldur --type StigmaGained'))
    .action(async (name: Named[0], id: Named[1], options: Reading & PeriodOptions) => {
      const { after, limit, last, ticks } = options;
      const opened = await context.openWorld();
      const filter = {
        ...(await filterOf(opened, [name, id], options)),
        ...(await periodOf(options, opened.view)),
        ticks,
      };
      const columns = await columnsFor(opened);
      const pages =
        last === undefined
          ? pagesOf(opened.world.history.events({ ...filter, after, limit: pageSize(limit) }), limit)
          : [await latest(opened, filter, last)];
      await terminal.list(pages, () => columns, 'No events.');
    });

  about('journal')
    .description('list a world’s commands as they were sent, and whether they stand (Judge)')
    .option('--command <names>', 'only these, such as CreatePlace, with commas between', several)
    .option('--after <position>', 'start after this event', whole(0))
    .option('--limit <count>', 'only the first so many', whole(1))
    .option('--ticks', 'the clock’s own advances too')
    .addHelpText('after', examples('journal place barrow', 'journal --command Reside,LeavePlace'))
    .action(async (name: Named[0], id: Named[1], { command, after, limit, ticks }: Journalling) => {
      const opened = await context.openWorld();
      const { stream } = await filterOf(opened, [name, id], {});
      const listing = opened.world.history.commands({
        stream,
        command,
        ticks,
        after,
        limit: pageSize(limit),
      });
      const columns = await journalColumns(opened);
      await terminal.list(pagesOf(listing, limit), () => columns, 'No commands.');
    });

  about('tail')
    .description('print events as they happen, until Ctrl-C')
    .option('--type <events>', 'only these, such as StigmaGained, with commas between', several)
    .option('--after <position>', 'start after this event; by default, at the present', whole(0))
    .action(async (name: Named[0], id: Named[1], options: Watching) => {
      const opened = await context.openWorld();
      const { after = opened.view.position } = options;
      const filter = await filterOf(opened, [name, id], options);
      const almanac = await almanacOf(opened.view.calendar);
      let said: string | undefined;
      const onState = (state: string) => {
        if (state !== said)
          terminal.note(state === 'live' ? `Following ${opened.view.id}.` : 'Reconnecting…');
        said = state;
      };
      await interruptible(async (signal) => {
        for await (const event of opened.world.feed({ ...filter, after, signal, onState })) {
          const { position, time, type, sentence } = event;
          await terminal.show(event, () => [`${position}  ${almanac.date(time)}  ${sentence || type}`]);
        }
      });
    });

  withPeriod(withMoment(about('chronicle')))
    .description('print the story of a world, or of one character or place, as Markdown')
    .option('--after <position>', 'only what happened after this event', whole(0))
    .addHelpText(
      'after',
      examples('chronicle --from-time 3-04-01 --to-time 3-04-07', 'chronicle character baldur'),
    )
    .action(async (name: Named[0], id: Named[1], options: Watching & MomentOptions & PeriodOptions) => {
      const opened = await context.openWorld();
      const subject = await subjectOf(opened, [name, id]);
      await waitAsLongAsItTakes();
      const markdown = await opened.world.history.chronicle({
        ...(await momentOf(options, opened.view)),
        ...(await periodOf(options, opened.view)),
        after: options.after,
        of: subject && [subject.path, subject.id],
      });
      await terminal.show({ markdown }, () => markdown.trimEnd().split('\n'));
    });
}
