import {
  field,
  IMPORT_ROSTER,
  invalidField,
  notFound,
  Optional,
  quote,
  type Refusal,
  type Ruleset,
} from '@leyline/kernel';
import {
  accepted,
  Admitted,
  commaSeparated,
  DEFAULT_LIMIT,
  Page,
  pageLimit,
  pageOf,
  POSITION_HEADER,
  ReadQuery,
  Route,
  type Admission,
} from '@leyline/platform';
import { startOf, type JournalPlace, type WorldLog } from '@leyline/store';
import { Controller, Param, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { checkStream } from '../event-filter.js';
import { Heads } from '../heads.js';
import { JournalledCommand, listing } from './listing.js';

class JournalQuery extends ReadQuery {
  @Optional(field.anyText(64), 'A position, or a command’s id such as the `next` of the page before')
  after = '0';

  @Optional(pageLimit, `${DEFAULT_LIMIT} by default`) limit: number = DEFAULT_LIMIT;
  @Optional(commaSeparated(field.anyText(64)), 'Any of these, such as CreatePlace') command?: string[];
  @Optional(field.anyText(200), 'Only those with an event in this stream, standing or not') stream?: string;
}

function checkNames(names: readonly string[], { id, commands }: Ruleset): Refusal | undefined {
  const unknown = names.find((name) => !commands.has(name) && name !== IMPORT_ROSTER);
  if (unknown === undefined) return undefined;
  return invalidField(
    'command',
    `${quote(unknown)} is not a command of this ruleset. See /v1/rulesets/${id}`,
  );
}

/** Several entries can share a position, so a page ends at a command. */
async function placeAfter({ journal }: WorldLog, after: string): Promise<JournalPlace | Refusal> {
  if (/^\d{1,15}$/.test(after)) return startOf(Number(after) + 1);
  const [entry] = await journal.entries([after]);
  return entry ?? invalidField('after', 'must be a position, or the id of a command in the journal');
}

@Controller()
export class JournalController {
  constructor(private readonly heads: Heads) {}

  @Route('GET', '/v1/worlds/:world/history/commands', {
    summary: 'Read the journal: each accepted command, and whether it stands',
    tag: 'History',
    allow: 'judge',
    query: JournalQuery,
    answers: { 200: Page(JournalledCommand) },
  })
  async list(
    @Admitted() { world }: Admission,
    @Query() { after, limit, command: names, stream, minPosition }: JournalQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Page<JournalledCommand>> {
    const { log } = world;
    accepted(checkNames(names ?? [], log.ruleset) ?? checkStream(stream, log.ruleset));
    const head = await this.heads.of(world, minPosition);
    reply.header(POSITION_HEADER, head);
    const place = accepted(await placeAfter(log, after));
    const entries = await log.journal.after(place, head, limit + 1, { names, stream });
    return pageOf(await listing(log, entries, head), limit, ({ commandId }) => commandId);
  }

  @Route('GET', '/v1/worlds/:world/history/commands/:id', {
    summary: 'Read one command of the journal',
    tag: 'History',
    allow: 'judge',
    query: ReadQuery,
    answers: { 200: JournalledCommand },
  })
  async one(
    @Admitted() { world }: Admission,
    @Param('id') id: string,
    @Query() { minPosition }: ReadQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<JournalledCommand> {
    const { log } = world;
    const head = await this.heads.of(world, minPosition);
    reply.header(POSITION_HEADER, head);
    const entries = (await log.journal.entries([id])).filter(({ position }) => position <= head);
    const [command] = await listing(log, entries, head);
    return accepted(command ?? notFound('command in the journal', id));
  }
}
