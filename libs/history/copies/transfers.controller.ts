import { Readable } from 'node:stream';
import { field, Field, invalidField, Optional } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  flagText,
  Keyed,
  KeyHeader,
  NDJSON,
  POSITION_HEADER,
  ReadQuery,
  Route,
  WorldView,
  type KeyedRequest,
  type Admission,
} from '@leyline/platform';
import { Controller, Query, Req, Res } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Heads } from '../heads.js';
import { exportLines } from './export.js';
import { Imports } from './import.js';

class ImportQuery {
  @Field(field.id, 'Of the new world') id!: string;
  @Optional(flagText, 'Go on with the same seed, for a world that is moved. By default it gets a fresh one.')
  keepSeed?: boolean;
}

const Export = Type.String({
  contentMediaType: NDJSON,
  description: 'A header line, a line for each event, and then the journal',
});

@Controller()
export class TransfersController {
  constructor(
    private readonly heads: Heads,
    private readonly imports: Imports,
  ) {}

  @Route('GET', '/v1/worlds/:world/history/export', {
    summary: 'Export the whole history, with its secrets and its own dice seeds, and without tokens',
    tag: 'History',
    allow: 'judge',
    query: ReadQuery,
    answers: { 200: Export },
  })
  async export(
    @Admitted() { world }: Admission,
    @Query() { minPosition }: ReadQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const head = await this.heads.of(world, minPosition);
    const lines = await exportLines(world, head);
    await reply
      .headers({
        [POSITION_HEADER]: head,
        'Content-Disposition': `attachment; filename="${world.id}.ndjson"`,
      })
      .type(NDJSON)
      .send(Readable.from(lines, { objectMode: false }));
  }

  @Route('POST', '/v1/imports', {
    summary: 'Make a new world from an export: all of it, or nothing',
    tag: 'History',
    allow: 'operator',
    query: ImportQuery,
    headers: KeyHeader,
    body: Export,
    answers: { 201: WorldView },
  })
  async import(
    @Query() query: ImportQuery,
    @Req() { raw }: FastifyRequest,
    @Keyed() keyed?: KeyedRequest,
  ): Promise<WorldView> {
    try {
      return await this.imports.create(query.id, raw, keyed, query.keepSeed);
    } catch (error) {
      if (raw.readableAborted) accepted(invalidField('', 'was cut short'));
      // A client that is still sending may not read the answer until it has finished.
      raw.resume();
      throw error;
    }
  }
}
