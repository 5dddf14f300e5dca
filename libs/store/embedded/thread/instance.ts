import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { CrashWatch } from './crash-watch.js';
import { DurableFileSystem } from './file-system.js';
import type { Reserve } from '../reserve.js';

const SETTINGS = [
  'fsync=on',
  // Emscripten's fdatasync does nothing, and has no hook.
  'wal_sync_method=fsync',
  // Its fallocate takes no space, so a full disk would show only when the page is written out.
  'file_extend_method=write_zeros',
  // All of it is resident from the start, and the system's cache holds the same pages.
  'shared_buffers=16MB',
];

const START_PARAMETERS = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  ...SETTINGS.flatMap((setting) => ['-c', setting]),
];

/** One run of PostgreSQL on a folder, until it is closed or crashes. It is one session. */
export class PostgresInstance {
  private readonly watch = new CrashWatch();
  private readonly files: DurableFileSystem;
  private readonly pglite: PGlite;
  private isReadOnly = false;

  private constructor(
    path: string,
    private readonly reserve: Reserve,
  ) {
    const { watch } = this;
    this.files = new DurableFileSystem(path, reserve);
    this.pglite = new PGlite({
      fs: this.files,
      startParams: START_PARAMETERS,
      extensions: { watch },
      onStderr: watch.onStderr,
    });
  }

  /** The caller holds the folder's lock. A folder with no database in it gets one. */
  static async start(path: string, reserve: Reserve): Promise<PostgresInstance> {
    // PostgreSQL refuses to start if a power cut has left this empty.
    rmSync(join(path, 'postmaster.pid'), { force: true });
    const instance = new PostgresInstance(path, reserve);
    try {
      await instance.pglite.waitReady;
    } catch (error) {
      throw await instance.abandon(error);
    }
    if (await instance.syncsCommits()) return instance;
    await instance.close();
    throw new Error('The embedded database does not sync its commits. Install the pinned version of PGlite.');
  }

  get hasCrashed(): boolean {
    return this.watch.crash !== undefined;
  }

  get isInTransaction(): boolean {
    return this.pglite.isInTransaction();
  }

  /** Takes one whole statement in PostgreSQL's wire protocol, and gives the reply. */
  async exchange(request: Uint8Array): Promise<Uint8Array> {
    const chunks: Uint8Array[] = [];
    // What it hands over is its own memory, which it then uses again.
    const onRawData = (bytes: Uint8Array) => void chunks.push(bytes.slice());
    await this.watched(async () => {
      await this.forbidWritesWithoutRoom();
      await this.pglite.execProtocolRawStream(request, { syncToFs: false, onRawData });
    });
    return Buffer.concat(chunks);
  }

  run(statement: string): Promise<void> {
    return this.watched(() => this.pglite.exec(statement));
  }

  async close(): Promise<void> {
    if (!this.hasCrashed) await this.pglite.close();
  }

  private async watched(work: () => Promise<unknown>): Promise<void> {
    if (this.watch.crash) throw this.watch.crash;
    try {
      await work();
    } catch (error) {
      if (!this.hasCrashed) throw error;
      const crash = await this.abandon(error);
      process.emitWarning(crash.message);
      throw crash;
    }
  }

  /** Syncing rests on PGlite's internals, so it is tried at each start. */
  private async syncsCommits(): Promise<boolean> {
    const before = this.files.syncs;
    await this.run(`SELECT pg_logical_emit_message(true, 'leyline', '')`);
    return this.files.syncs > before;
  }

  /** A transaction that has begun, or that asks to write, goes on while the reserve can spare the space. */
  private async forbidWritesWithoutRoom(): Promise<void> {
    const isFull = !this.reserve.hasRoom();
    if (this.isInTransaction) {
      // This fails in a transaction that has failed, which writes nothing more.
      if (!this.reserve.canSpare) await this.pglite.exec('SET TRANSACTION READ ONLY').catch(() => undefined);
    } else if (isFull !== this.isReadOnly) {
      await this.pglite.exec(`SET default_transaction_read_only = ${String(isFull)}`);
      this.isReadOnly = isFull;
    }
  }

  /** Closes its files without a checkpoint, as after a kill: what it holds in memory cannot be trusted. */
  private async abandon(cause: unknown): Promise<Error> {
    await this.files.closeFs().catch(() => undefined);
    return this.watch.crashedWith(cause);
  }
}
