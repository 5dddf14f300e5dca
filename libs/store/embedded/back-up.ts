import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Readable } from 'node:stream';
import type { Sql } from '../database/sql.js';
import { lockFolder } from './folder-lock.js';
import { archive, tree } from './archive.js';

const WAL = 'database/pg_wal';
const SEGMENT = /^[0-9A-F]{24}$/;

async function checkpoint(sql: Sql): Promise<{ at: string; segment: string; latestSegment: string }> {
  const [row] = await sql.rows<Awaited<ReturnType<typeof checkpoint>>>(
    `SELECT checkpoint_lsn::text AS at, redo_wal_file AS segment,
       pg_walfile_name(pg_current_wal_insert_lsn()) AS "latestSegment"
     FROM pg_control_checkpoint()`,
  );
  if (!row) throw new Error('The database has no checkpoint.');
  return row;
}

/**
 * Copies a database that is in use: its files as they are found, and then the write-ahead log from the checkpoint
 * before. Whatever was copied in the middle of a change is mended from that log, as after a power cut.
 */
export class LiveBackups {
  private running = 0;

  constructor(private readonly folder: string) {}

  /** If so, there must be no checkpoint, which would remove the log that a backup needs. */
  get areRunning(): boolean {
    return this.running > 0;
  }

  take(sql: Sql): Readable {
    return archive(this.entries(sql));
  }

  private async *entries(sql: Sql): AsyncIterable<Buffer> {
    this.running++;
    try {
      const start = await checkpoint(sql);
      yield* tree(this.folder, 'database', (path) => path !== WAL);
      const { latestSegment } = await checkpoint(sql);
      const isNeeded = (name: string) =>
        !SEGMENT.test(name) || (name >= start.segment && name <= latestSegment);
      yield* tree(this.folder, WAL, (path) => isNeeded(posix.basename(path)));
      if ((await checkpoint(sql)).at !== start.at)
        throw new Error('The database made a checkpoint during a backup, which is therefore not whole.');
    } finally {
      this.running--;
    }
  }
}

export function holdsDatabase(folder: string): boolean {
  return existsSync(join(folder, 'database', 'PG_VERSION'));
}

/** Backs up a data folder that no server is using. It is not opened, so not migrated either. */
export function backUpStopped(folder: string): Readable {
  const unlock = lockFolder(folder);
  return archive(tree(folder, 'database', () => true)).once('close', unlock);
}
