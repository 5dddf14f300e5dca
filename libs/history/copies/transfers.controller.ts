import { field, Field, invalidField, Optional } from '@leyline/kernel';
import {
  accepted,
  Admitted,
  flagText,
  Keyed,
  KeyHeader,
  NDJSON,
  ReadQuery,
  Route,
  TaskReplies,
  Tasks,
  WorldView,
  type Admission,
  type Identity,
  type KeyedRequest,
} from '@leyline/platform';
import { Controller, Query, Req, Res } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { readExport } from './export.js';
import { stageImport } from './import.js';
import { NewWorlds } from './new-worlds.js';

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
    private readonly replies: TaskReplies,
    private readonly tasks: Tasks,
    private readonly newWorlds: NewWorlds,
  ) {}

  @Route('GET', '/v1/worlds/:world/history/export', {
    summary: 'Export the whole history, with its secrets and its own dice seeds, and without tokens',
    tag: 'History',
    allow: 'judge',
    query: ReadQuery,
    answers: { 200: Export },
  })
  export(
    @Admitted() admission: Admission,
    @Query() query: ReadQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.replies.read(reply, admission, readExport, query, {
      'Content-Type': NDJSON,
      'Content-Disposition': `attachment; filename="${admission.world.id}.ndjson"`,
    });
  }

  @Route('POST', '/v1/imports', {
    name: 'importWorld',
    summary: 'Make a new world from an export: all of it, or nothing',
    tag: 'History',
    allow: 'operator',
    query: ImportQuery,
    headers: KeyHeader,
    body: Export,
    answers: { 201: WorldView },
  })
  async import(
    @Admitted() identity: Identity,
    @Query() { id, keepSeed = false }: ImportQuery,
    @Req() { raw }: FastifyRequest,
    @Keyed() keyed?: KeyedRequest,
  ): Promise<WorldView> {
    const chunks: AsyncIterator<Buffer, undefined> = raw.iterator({ destroyOnReturn: false });
    // An upload that breaks off just ends, so that the task can clear away what it has copied.
    const read = () =>
      chunks.next().then(
        ({ value }) => value,
        () => undefined,
      );
    const copy = () =>
      this.tasks.run(stageImport, identity, { keepSeed }, { read }).finally(() => void chunks.return?.());
    try {
      return await this.newWorlds.create(id, keyed, copy);
    } catch (error) {
      if (raw.readableAborted) accepted(invalidField('', 'was cut short'));
      // A client that is still sending may not read the answer until it has finished.
      raw.resume();
      throw error;
    }
  }
}
