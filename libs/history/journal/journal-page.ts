import { field, invalidField, notFound, Optional, type Refusal } from '@leyline/kernel';
import {
  accepted,
  asJson,
  commaSeparated,
  DEFAULT_LIMIT,
  flagText,
  pageLimit,
  pageOf,
  ReadQuery,
  tasksIn,
  type Admission,
  type Page,
  type Positioned,
} from '@leyline/platform';
import { startOf, type JournalPlace, type WorldLog } from '@leyline/store';
import { listing, type JournalledCommand } from './listing.js';

export class JournalQuery extends ReadQuery {
  @Optional(field.anyText(64), 'A position, or a command’s id such as the `next` of the page before')
  after = '0';

  @Optional(pageLimit, `${DEFAULT_LIMIT} by default`) limit: number = DEFAULT_LIMIT;
  @Optional(commaSeparated(field.anyText(64)), 'Any of these, such as CreatePlace') command?: string[];
  @Optional(field.anyText(200), 'Only those with an event in this stream, standing or not') stream?: string;
  @Optional(flagText, 'List the clock’s own advances too') ticks = false;
}

/** Several entries can share a position, so a page ends at a command. */
async function placeAfter({ journal }: WorldLog, after: string): Promise<JournalPlace | Refusal> {
  if (/^\d{1,15}$/.test(after)) return startOf(Number(after) + 1);
  const [entry] = await journal.entries([after]);
  return entry ?? invalidField('after', 'must be a position, or the id of a command in the journal');
}

async function journalPage(
  { world: { log } }: Admission,
  { after, limit, command: names, stream, ticks }: JournalQuery,
): Promise<Positioned<Page<JournalledCommand>>> {
  const { position: head } = await log.head();
  const place = accepted(await placeAfter(log, after));
  const entries = await log.journal.after(place, head, limit + 1, {
    names,
    stream,
    ticks: ticks ? 'all' : 'none',
  });
  return {
    position: head,
    body: pageOf(await listing(log, entries, head), limit, ({ commandId }) => commandId),
  };
}

async function journalled(
  { world: { log } }: Admission,
  { id }: { readonly id: string },
): Promise<Positioned<JournalledCommand>> {
  const { position: head } = await log.head();
  const entries = (await log.journal.entries([id])).filter(({ position }) => position <= head);
  const [command] = await listing(log, entries, head);
  return { position: head, body: accepted(command ?? notFound('command in the journal', id)) };
}

const task = tasksIn('libs/history/journal/journal-page.js');

export const readJournal = task('journal', asJson(journalPage));
export const readCommand = task('command', asJson(journalled));
