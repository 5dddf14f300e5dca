import { refuse } from '@leyline/kernel';
import { Database } from '@leyline/store';
import { Controller, Logger, Module, Res } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { FastifyReply } from 'fastify';
import { accepted } from './http/problem.js';
import { Route } from './http/route.js';

const GZIP = 'application/gzip';
const NOT_EMBEDDED = refuse(
  'not-embedded',
  'This Leyline runs on a PostgreSQL server. Back that up with pg_dump.',
);

const logger = new Logger('Backup');

@Controller()
class BackupController {
  constructor(private readonly database: Database) {}

  @Route('GET', '/v1/backup', {
    summary: 'Back up the embedded database, with every world’s secrets, while play goes on',
    tag: 'Operations',
    allow: 'operator',
    answers: { 200: Type.String({ contentMediaType: GZIP, description: 'For "leyline restore"' }) },
  })
  async backUp(@Res() reply: FastifyReply): Promise<void> {
    const archive = accepted(this.database.backUp() ?? NOT_EMBEDDED);
    await reply
      .header('Content-Disposition', 'attachment; filename="leyline-backup.tar.gz"')
      .type(GZIP)
      .send(archive.once('error', (error) => logger.warn(`A backup was not finished: ${error.message}`)));
  }
}

@Module({ controllers: [BackupController] })
export class BackupModule {}
