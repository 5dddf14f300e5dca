import { IMPORT_ROSTER, invalidField, quote, type Refusal, type Ruleset } from '@leyline/kernel';
import { accepted, Admitted, Page, ReadQuery, Route, TaskReplies, type Admission } from '@leyline/platform';
import { Controller, Param, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { checkStream } from '../event-filter.js';
import { JournalQuery, readCommand, readJournal } from './journal-page.js';
import { JournalledCommand } from './listing.js';

function checkNames(names: readonly string[], { id, commands }: Ruleset): Refusal | undefined {
  const unknown = names.find((name) => !commands.has(name) && name !== IMPORT_ROSTER);
  if (unknown === undefined) return undefined;
  return invalidField(
    'command',
    `${quote(unknown)} is not a command of this ruleset. See /v1/rulesets/${id}`,
  );
}

@Controller()
export class JournalController {
  constructor(private readonly replies: TaskReplies) {}

  @Route('GET', '/v1/worlds/:world/history/commands', {
    summary: 'Read the journal: each accepted command, and whether it stands',
    tag: 'History',
    allow: 'narrator',
    query: JournalQuery,
    answers: { 200: Page(JournalledCommand) },
  })
  list(
    @Admitted() admission: Admission,
    @Query() query: JournalQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { ruleset } = admission.world.setup;
    accepted(checkNames(query.command ?? [], ruleset) ?? checkStream(query.stream, ruleset));
    return this.replies.read(reply, admission, readJournal, query);
  }

  @Route('GET', '/v1/worlds/:world/history/commands/:id', {
    summary: 'Read one command of the journal',
    tag: 'History',
    allow: 'narrator',
    query: ReadQuery,
    answers: { 200: JournalledCommand },
  })
  one(
    @Admitted() admission: Admission,
    @Param('id') id: string,
    @Query() query: ReadQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.replies.read(reply, admission, readCommand, Object.assign(query, { id }));
  }
}
