import type { Readable } from 'node:stream';
import type { MessagePort } from 'node:worker_threads';
import pg from 'pg';
import { DataSource, QueryFailedError, TypeORMError, type EntityManager } from 'typeorm';
import { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { MIGRATIONS, MIGRATIONS_TABLE } from '../migrations/index.js';
import { TokenRow } from '../token-row.js';
import { classified, DatabaseUnavailable, DiskFull, sqlOn, type Pace, type Sql } from './sql.js';

export interface ServerAddress {
  readonly url: string;
  readonly schema: string;
  readonly timeoutMs: number;
}

type Route = (ServerAddress | { readonly listener: MessagePort; readonly folder: string }) & {
  readonly transfer: MessagePort[];
};

/** What another thread needs to open the same database. Post it with its `transfer`. */
export type ThreadAccess = Route & { readonly times: SharedArrayBuffer };

export interface Connection {
  readonly url?: string;
  /** Settings for the `pg` pool. */
  readonly pool: object;
  readonly forThread?: () => Route;
  /** Those of the thread that opened it first. */
  readonly times?: SharedArrayBuffer | undefined;
  /** Whether others use its session, in which it must then leave no prepared statement. */
  readonly sharesSession?: boolean;
  /** For a disk that this process can see. */
  readonly isDiskFull?: () => boolean;
  readonly backUp?: (sql: Sql) => Readable;
  readonly onClose?: () => Promise<void>;
}

/** A server does not tell how much space it has, so its disk counts as full for so long after it refused a write. */
const FULL_FOR_MS = 10_000;

/** The places of two moments, as `Date.now()` gives them, that all of a process's threads share. */
const [PROGRESSED_AT, FULL_UNTIL] = [0, 1];

const ignore = () => undefined;

/** PostgreSQL or PGlite behind one pool: TypeORM for migrations and entities, plain SQL for the hot paths. */
export class Database implements Sql {
  /** For the few writes that reads depend on. The embedded database takes them while its reserve lasts. */
  readonly despiteFullDisk: Pick<Database, 'rows' | 'transaction'> = {
    rows: <Row extends object>(text: string, values?: readonly unknown[], use?: 'prepared') =>
      this.connection.isDiskFull?.()
        ? this.despiteFullDisk.transaction((sql) => sql.rows<Row>(text, values, use))
        : this.rows<Row>(text, values, use),
    transaction: (work) =>
      this.transaction(async (sql) => {
        await sql.rows('SET TRANSACTION READ WRITE');
        return work(sql);
      }),
  };

  private constructor(
    readonly dataSource: DataSource,
    private readonly pool: pg.Pool,
    private readonly connection: Connection,
    private readonly times = new Float64Array(
      connection.times ?? new SharedArrayBuffer(2 * Float64Array.BYTES_PER_ELEMENT),
    ),
    readonly pace?: Pace,
  ) {}

  static async connect(connection: Connection): Promise<Database> {
    const dataSource = new DataSource({
      type: 'postgres',
      driver: pg,
      url: connection.url,
      extra: connection.pool,
      entities: [TokenRow],
      migrations: MIGRATIONS,
      migrationsTableName: MIGRATIONS_TABLE,
      installExtensions: false,
      // The pool drops an idle connection that breaks; the next statement reports any lasting fault.
      poolErrorHandler: ignore,
    });
    await dataSource.initialize().catch((error: unknown) => {
      throw classified(error);
    });
    const pool: unknown = dataSource.driver instanceof PostgresDriver && dataSource.driver.master;
    if (!(pool instanceof pg.Pool)) throw new Error('TypeORM did not open a pg pool.');
    return new Database(dataSource, pool, connection);
  }

  /** Undefined for the embedded database. */
  get url(): string | undefined {
    return this.connection.url;
  }

  get isEmbedded(): boolean {
    return this.url === undefined;
  }

  /** For `openInThread`, once. */
  forThread(): ThreadAccess {
    if (!this.connection.forThread) throw new Error('This database was itself opened for a thread.');
    return { ...this.connection.forThread(), times: this.times.buffer };
  }

  /** The same connections, for one piece of long work. */
  paced(pace: Pace): Database {
    return new Database(this.dataSource, this.pool, this.connection, this.times, pace);
  }

  /** When a step that other work waits behind last got further. Those who wait are not stuck while it does. */
  get progressedAt(): number {
    return this.times[PROGRESSED_AT] ?? 0;
  }

  progressed(): void {
    this.times[PROGRESSED_AT] = Date.now();
  }

  /** An archive of the embedded database. A server has tools of its own. */
  backUp(): Readable | undefined {
    return this.connection.backUp?.(this);
  }

  isDiskFull(): boolean {
    return this.connection.isDiskFull?.() ?? Date.now() < (this.times[FULL_UNTIL] ?? 0);
  }

  rows<Row extends object>(text: string, values?: readonly unknown[], use?: 'prepared'): Promise<Row[]> {
    return this.lease((sql) => sql.rows<Row>(text, values, use));
  }

  /** `work` must use only the `Sql` that it is given: the embedded database has no second connection. */
  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.lease(async (sql) => {
      await sql.rows('BEGIN');
      try {
        const result = await work(sql);
        await sql.rows('COMMIT');
        return result;
      } catch (error) {
        // A dead connection would keep us waiting a second time. The server rolls back when it is dropped.
        if (this.isEmbedded || !(error instanceof DatabaseUnavailable))
          await sql.rows('ROLLBACK').catch(ignore);
        throw error;
      }
    });
  }

  /** One that other work waits behind: a world's commands and, on the embedded database, everything. */
  longTransaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.transaction((sql) =>
      work({
        rows: <Row extends object>(text: string, values?: readonly unknown[], use?: 'prepared') =>
          sql.rows<Row>(text, values, use).finally(() => this.progressed()),
      }),
    );
  }

  async entities<T>(work: (manager: EntityManager) => Promise<T>): Promise<T> {
    try {
      return await work(this.dataSource.manager);
    } catch (error) {
      if (error instanceof QueryFailedError) throw this.noted(classified(error.driverError));
      throw error instanceof TypeORMError ? error : this.noted(new DatabaseUnavailable(error));
    }
  }

  async close(): Promise<void> {
    await this.dataSource.destroy();
    await this.connection.onClose?.();
  }

  private lease<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.pace ? this.pace.inTurn(() => this.withClient(work)) : this.withClient(work);
  }

  private async withClient<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    // It has let us in before, so even a refusal is an outage: a restore under way, or a changed password.
    const client = await this.pool.connect().catch((error: unknown) => {
      throw this.noted(new DatabaseUnavailable(error));
    });
    try {
      const result = await work(sqlOn(client, !this.connection.sharesSession));
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw this.noted(error);
    }
  }

  /** Keeps track of a full disk, and names it where it is the cause of an outage. */
  private noted(error: unknown): unknown {
    if (error instanceof DiskFull) this.times[FULL_UNTIL] = Date.now() + FULL_FOR_MS;
    const isCause = error instanceof DatabaseUnavailable && this.connection.isDiskFull?.();
    return isCause ? new DiskFull(error.cause) : error;
  }
}
