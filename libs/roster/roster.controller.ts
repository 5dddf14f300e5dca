import { newCommandId, Writers } from '@leyline/engine';
import { Optional, type EventData } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  flagText,
  KeyHeader,
  Route,
  TaskReplies,
  type Admission,
} from '@leyline/platform';
import { Body, Controller, Headers, Query, Res } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { RosterReport } from './import/import-roster.js';
import { importRoster, readRoster, tryRoster, type RosterFile } from './tasks.js';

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
    private readonly replies: TaskReplies,
    private readonly writers: Writers,
  ) {}

  @Route('POST', '/v1/worlds/:world/roster', {
    name: 'importRoster',
    ...IMPORTING,
    summary: 'Create and update characters from a CSV file: all, or none',
    body: Csv,
  })
  csv(
    @Admitted() admission: Admission,
    @Body() file: Buffer | undefined,
    @Query() query: ImportQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
    @Headers('idempotency-key') key?: string,
  ): Promise<EventData> {
    return this.import(reply, admission, { csv: file ?? new Uint8Array() }, query, key);
  }

  @Route('POST', '/v1/worlds/:world/roster/foundry', {
    name: 'importFoundryActors',
    ...IMPORTING,
    summary: 'Create and update characters from Foundry VTT’s ACKS actors: all, or none',
    body: Type.Unknown({ description: 'An exported actor, or a list of them' }),
  })
  foundry(
    @Admitted() admission: Admission,
    @Body() json: unknown,
    @Query() query: ImportQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
    @Headers('idempotency-key') key?: string,
  ): Promise<EventData> {
    return this.import(reply, admission, { foundry: json }, query, key);
  }

  @Route('GET', '/v1/worlds/:world/roster', {
    name: 'exportRoster',
    summary: 'Export the characters in play as CSV',
    tag: 'Roster',
    allow: 'narrator',
    answers: { 200: Csv },
  })
  export(@Admitted() admission: Admission, @Res() reply: FastifyReply): Promise<void> {
    return this.replies.read(
      reply,
      admission,
      readRoster,
      {},
      {
        'Content-Type': 'text/csv; charset=utf-8',
        'Content-Disposition': `attachment; filename="${admission.world.id}.csv"`,
      },
    );
  }

  private async import(
    reply: FastifyReply,
    admission: Admission,
    file: RosterFile,
    { dryRun }: ImportQuery,
    key: string | undefined,
  ): Promise<EventData> {
    if (dryRun) {
      const { result, position } = await this.replies.answer(reply, admission, tryRoster, file);
      return { ...result, position };
    }
    const request = { file, commandId: newCommandId(), key: key ?? null };
    const { result, position, commandId } = accepted(
      await this.writers.runApart(importRoster, admission, request),
    ).entry;
    return { ...result, position, commandId };
  }
}
