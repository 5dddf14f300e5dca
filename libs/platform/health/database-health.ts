import { Database } from '@leyline/store';
import { Injectable, Logger, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Health } from './health.js';
import { Loop } from './loop.js';

const LOOK_EVERY_MS = 1000;

const logger = new Logger('Database');

/** Reports on the database: in readiness, and in the log. */
@Injectable()
export class DatabaseHealth implements OnModuleInit, OnApplicationShutdown {
  private wasFull = false;
  private readonly looking = new Loop('Database', LOOK_EVERY_MS, () => {
    this.lookAtDisk();
    return Promise.resolve(false);
  });

  constructor(
    private readonly health: Health,
    private readonly database: Database,
  ) {}

  async onModuleInit(): Promise<void> {
    this.health.allowFor(() => this.database.progressedAt);
    this.health.check('database', () => this.database.rows('SELECT 1').then(() => undefined));
    this.health.check('database’s disk', () =>
      this.lookAtDisk() ? 'is full, so writes are refused' : undefined,
    );
    this.looking.start();

    // No client can turn it on. It is not refused, as some hosted servers keep their data safe by other means.
    const [server] = await this.database.rows<{ fsync: string }>('SHOW fsync');
    if (server?.fsync === 'off')
      logger.warn('PostgreSQL runs with fsync = off. A power cut there can lose acknowledged commands.');
  }

  onApplicationShutdown(): Promise<void> {
    return this.looking.stop();
  }

  private lookAtDisk(): boolean {
    const isFull = this.database.isDiskFull();
    if (isFull && !this.wasFull)
      logger.error('The database’s disk is full. Writes are refused until space is freed.');
    if (!isFull && this.wasFull) logger.log('Writes are not being refused for lack of space any more');
    return (this.wasFull = isFull);
  }
}
