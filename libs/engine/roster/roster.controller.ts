import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { Optional, type EventData } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  flagText,
  KeyHeader,
  POSITION_HEADER,
  Route,
  type Visit,
} from '@leyline/platform';
import { Database } from '@leyline/store';
import { Body, Controller, Headers, Query, Res } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { v7 as uuid } from 'uuid';
import { rehearse, REHEARSAL } from '../writer/rehearsal.js';
import { Writers } from '../writer/writers.js';
import { readCsv } from './csv.js';
import { rosterLines } from './export-roster.js';
import { readFoundry } from './foundry.js';
import { importRoster, ImportRoster, importRosterCommand, RosterReport } from './import-roster.js';
import type { Roster } from './rows.js';

class ImportQuery {
  @Optional(flagText, 'Check the file and say what it would do, but record nothing') dryRun = false;
}

const Csv = Type.String({ contentMediaType: 'text/csv' });

const IMPORTING = {
  tag: 'Roster',
  allow: 'judge',
  query: ImportQuery,
  headers: KeyHeader,
  answers: {
    200: Type.Object({
      ...RosterReport.properties,
      position: Type.Integer(),
      commandId: Type.Optional(Type.String({ description: 'For UndoCommand; a dry run has none' })),
    }),
  },
} as const;

@Controller()
export class RosterController {
  constructor(
    private readonly writers: Writers,
    private readonly database: Database,
  ) {}

  @Route('POST', '/v1/worlds/:world/roster', {
    ...IMPORTING,
    summary: 'Create and update characters from a CSV file: all, or none',
    body: Csv,
  })
  csv(
    @Admitted() visit: Visit,
    @Body() file: Buffer | undefined,
    @Query() query: ImportQuery,
    @Headers('idempotency-key') key?: string,
  ): Promise<EventData> {
    return this.import(
      visit,
      accepted(readCsv(file ?? Buffer.alloc(0), visit.world.rules.ruleset)),
      query,
      key,
    );
  }

  @Route('POST', '/v1/worlds/:world/roster/foundry', {
    ...IMPORTING,
    summary: 'Create and update characters from Foundry VTT’s ACKS actors: all, or none',
    body: Type.Unknown({ description: 'An exported actor, or a list of them' }),
  })
  foundry(
    @Admitted() visit: Visit,
    @Body() json: unknown,
    @Query() query: ImportQuery,
    @Headers('idempotency-key') key?: string,
  ): Promise<EventData> {
    return this.import(visit, accepted(readFoundry(json, visit.world.rules)), query, key);
  }

  @Route('GET', '/v1/worlds/:world/roster', {
    summary: 'Export the characters in play as CSV',
    tag: 'Roster',
    allow: 'judge',
    answers: { 200: Csv },
  })
  async export(@Admitted() { world }: Visit, @Res() reply: FastifyReply): Promise<void> {
    const { position } = await world.log.head();
    await reply
      .headers({
        [POSITION_HEADER]: position,
        'Content-Disposition': `attachment; filename="${world.id}.csv"`,
      })
      .type('text/csv; charset=utf-8')
      .send(Readable.from(rosterLines(world, position)));
  }

  private async import(
    { world, caller }: Visit,
    roster: Roster,
    { dryRun }: ImportQuery,
    key: string | undefined,
  ): Promise<EventData> {
    const body = Object.assign(new ImportRoster(), { roster });
    if (dryRun) {
      return rehearse(this.database, world, async (batch) => {
        const { position } = batch.draft;
        return { ...accepted(await importRoster(batch, body, REHEARSAL)).result, position };
      });
    }
    const order = { command: importRosterCommand, body, rolls: {}, caller, mentions: [] };
    const rows = JSON.stringify(
      roster.rows.map(({ cells, externalId }) => [...cells, ...(externalId ? [externalId] : [])]),
    );
    const json = { sha256: createHash('sha256').update(rows).digest('hex') };
    const { receipt } = accepted(
      await this.writers.of(world).submit({ commandId: uuid(), order, json, key: key ?? null }),
    );
    return { ...receipt.result, position: receipt.position, commandId: receipt.commandId };
  }
}
