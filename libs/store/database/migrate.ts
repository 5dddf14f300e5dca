import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { MigrationExecutor, QueryFailedError, type EntityManager } from 'typeorm';
import { BACKFILLS, MIGRATIONS, MIGRATIONS_TABLE, SCHEMA_CHANGES } from '../migrations/index.js';
import { buildIndexes } from './build-indexes.js';
import { checkEmbeddedFiles, checkServerFiles } from './data-files.js';
import type { Database } from './database.js';
import { classified, type Sql } from './sql.js';

const MIGRATION_LOCK = 0x4c65796c;
const DUPLICATE_TABLE = '42P07';
/** A lock not had in time, and a deadlock. */
const GAVE_WAY = ['55P03', '40P01'];
const LOCK_WAIT_MS = 250;
const MOST_TRIES = 240;

/** Release 0.1.0 has no table with Leyline's name in it. This one is the least likely to be another app's. */
const TABLE_OF_FIRST_RELEASE = 'relay_cursors';

export class NewerDatabase extends Error {
  constructor(migration: string) {
    super(
      `A newer Leyline has migrated this database (${migration}). Run that version, or restore a backup.`,
    );
  }
}

/**
 * The schema on the search path that holds Leyline's tables, or else the one for new tables. A schema
 * that is later put ahead of it must not get a second, empty set.
 */
export async function homeSchema(sql: Sql): Promise<string> {
  const [home] = await sql.rows<{ schema: string }>(
    `SELECT schema FROM unnest(current_schemas(false)) WITH ORDINALITY AS path (schema, place)
     ORDER BY EXISTS (SELECT FROM pg_tables WHERE schemaname = schema AND tablename = ANY ($1)) DESC, place`,
    [[MIGRATIONS_TABLE, TABLE_OF_FIRST_RELEASE]],
  );
  if (home) return home.schema;
  throw new Error('Its search_path names no schema that exists and that the role may use.');
}

/**
 * Release 0.1.0 recorded its migrations in `migrations`. Rows of other apps stay there. If there are
 * none, one is left that 0.1.0 does not know, so that it says why it cannot start.
 */
async function takeOverFirstRecords(manager: EntityManager): Promise<void> {
  const [found] = await manager.query<{ isDue: boolean }[]>(
    'SELECT to_regclass($1) IS NOT NULL AND to_regclass($2) IS NULL AS "isDue"',
    [TABLE_OF_FIRST_RELEASE, MIGRATIONS_TABLE],
  );
  if (!found?.isDue) return;
  await manager.query(`
    CREATE TABLE ${MIGRATIONS_TABLE} (id serial PRIMARY KEY, timestamp bigint NOT NULL, name varchar NOT NULL);
    WITH ours AS (
      DELETE FROM migrations WHERE name IN ('EventLog1798200000000', 'ReadModels1798200000001') RETURNING *)
    INSERT INTO ${MIGRATIONS_TABLE} (timestamp, name) SELECT timestamp, name FROM ours ORDER BY id;
    INSERT INTO migrations (timestamp, name)
    SELECT 0, 'see ${MIGRATIONS_TABLE}' WHERE NOT EXISTS (SELECT FROM migrations)`);
}

function causeOf(error: unknown): pg.DatabaseError | undefined {
  const cause: unknown = error instanceof QueryFailedError ? error.driverError : undefined;
  return cause instanceof pg.DatabaseError ? cause : undefined;
}

function explained(error: unknown): unknown {
  const cause = causeOf(error);
  if (!cause) return error;
  if (cause.code !== DUPLICATE_TABLE) return classified(cause);
  return new Error(
    `Another app has taken a name that Leyline needs: ${cause.message}. Nothing was changed. ` +
      'Give Leyline a database of its own, or a role whose search_path is a schema of its own.',
  );
}

/** Whoever waited inside a statement would be a transaction that the holder's index must wait for in turn. */
async function takeTurn(manager: EntityManager): Promise<void> {
  const isTaken = async () =>
    (await manager.query<unknown[]>('SELECT WHERE pg_try_advisory_lock($1)', [MIGRATION_LOCK])).length > 0;
  while (!(await isTaken())) await sleep(100);
}

async function applyPending(manager: EntityManager, wanted: readonly { name: string }[]): Promise<void> {
  const executor = new MigrationExecutor(manager.dataSource, manager.queryRunner);
  const known = MIGRATIONS.map(({ name }) => name);
  const unknown = (await executor.getExecutedMigrations()).find(({ name }) => !known.includes(name));
  if (unknown) throw new NewerDatabase(unknown.name);
  for (const migration of await executor.getPendingMigrations())
    if (wanted.some(({ name }) => name === migration.name)) await executor.executeMigration(migration);
}

/** While it waits for a table, so does all play. So it soon gives way, as to a backup under way, and tries again. */
async function changeSchema(manager: EntityManager): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      await manager.transaction(async (within) => {
        await within.query(`SET LOCAL lock_timeout = ${LOCK_WAIT_MS}`);
        await takeOverFirstRecords(within);
        await applyPending(within, SCHEMA_CHANGES);
      });
      return;
    } catch (error) {
      if (tries === MOST_TRIES || !GAVE_WAY.includes(causeOf(error)?.code ?? '')) throw error;
      await sleep(4 * LOCK_WAIT_MS);
    }
  }
}

/**
 * Brings the database up to date beside the last release's apps. The schema changes all at once or not at all, and what
 * takes long follows it. Apps that start together take turns, and each returns only when all of it is done.
 */
export async function migrate({ dataSource, url }: Database): Promise<void> {
  const runner = dataSource.createQueryRunner();
  const { manager } = runner;
  try {
    await takeTurn(manager);
    await changeSchema(manager);
    await buildIndexes(manager, url !== undefined);
    await manager.transaction((within) => applyPending(within, BACKFILLS));
  } catch (error) {
    throw explained(error);
  } finally {
    await manager.query('SELECT pg_advisory_unlock_all()').catch(() => undefined);
    await runner.release();
  }
}

/** Also notices whether its files are a copy. Closes a database that cannot be migrated. */
export async function migrated(database: Database, folder?: string): Promise<Database> {
  try {
    await migrate(database);
    if (!database.isEmbedded) await checkServerFiles(database);
    else if (folder !== undefined) await checkEmbeddedFiles(database.despiteFullDisk, folder);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
