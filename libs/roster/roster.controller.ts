import { Readable } from 'node:stream';
import { SendCompound } from '@leyline/engine';
import { Optional, type EventData } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  flagText,
  KeyHeader,
  POSITION_HEADER,
  Route,
  type Admission,
} from '@leyline/platform';
import { Body, Controller, Headers, Query, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { readCsv } from './csv/read-csv.js';
import { rosterLines } from './csv/write-csv.js';
import { readFoundry } from './foundry/read-foundry.js';
import { ImportRoster, RosterReport } from './import/import-roster.js';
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
  constructor(private readonly commands: CommandBus) {}

  @Route('POST', '/v1/worlds/:world/roster', {
    ...IMPORTING,
    summary: 'Create and update characters from a CSV file: all, or none',
    body: Csv,
  })
  csv(
    @Admitted() admission: Admission,
    @Body() file: Buffer | undefined,
    @Query() query: ImportQuery,
    @Headers('idempotency-key') key?: string,
  ): Promise<EventData> {
    return this.import(
      admission,
      accepted(readCsv(file ?? Buffer.alloc(0), admission.world.setup.ruleset)),
      query,
      key,
    );
  }

  @Route('POST', '/v1/worlds/:world/roster/foundry', {
    ...IMPORTING,
    summary: 'Create and update characters from Foundry VTT’s ACKS actors: all, or none',
    body: Type.Unknown({ description: 'An exported actor, or a list of them' }),
  })
  async foundry(
    @Admitted() admission: Admission,
    @Body() json: unknown,
    @Query() query: ImportQuery,
    @Headers('idempotency-key') key?: string,
  ): Promise<EventData> {
    const { rules, log } = admission.world;
    const roster = readFoundry(json, await rules.at((await log.head()).position));
    return this.import(admission, accepted(roster), query, key);
  }

  @Route('GET', '/v1/worlds/:world/roster', {
    summary: 'Export the characters in play as CSV',
    tag: 'Roster',
    allow: 'judge',
    answers: { 200: Csv },
  })
  async export(@Admitted() { world }: Admission, @Res() reply: FastifyReply): Promise<void> {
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
    admission: Admission,
    roster: Roster,
    { dryRun }: ImportQuery,
    idempotencyKey: string | undefined,
  ): Promise<EventData> {
    const command = new SendCompound(admission, new ImportRoster(roster), { dryRun, idempotencyKey });
    const { result, ...receipt } = accepted(await this.commands.execute(command));
    return { ...result, ...receipt };
  }
}
