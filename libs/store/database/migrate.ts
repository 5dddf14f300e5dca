import pg from 'pg';
import { MigrationExecutor, QueryFailedError, type EntityManager } from 'typeorm';
import { MIGRATIONS, MIGRATIONS_TABLE } from '../migrations/index.js';
import { checkEmbeddedFiles, checkServerFiles } from './data-files.js';
import type { Database } from './database.js';
import { classified, type Sql } from './sql.js';

const MIGRATION_LOCK = 0x4c65796c;
const DUPLICATE_TABLE = '42P07';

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

function explained(error: unknown): unknown {
  const cause: unknown = error instanceof QueryFailedError ? error.driverError : undefined;
  if (!(cause instanceof pg.DatabaseError)) return error;
  if (cause.code !== DUPLICATE_TABLE) return classified(cause);
  return new Error(
    `Another app has taken a name that Leyline needs: ${cause.message}. Nothing was changed. ` +
      'Give Leyline a database of its own, or a role whose search_path is a schema of its own.',
  );
}

/** Brings the schema up to date, all or nothing. Apps that start together take turns. */
export async function migrate({ dataSource }: Database): Promise<void> {
  try {
    await dataSource.transaction(async (manager) => {
      await manager.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
      await takeOverFirstRecords(manager);
      const executor = new MigrationExecutor(dataSource, manager.queryRunner);
      const known = MIGRATIONS.map(({ name }) => name);
      const unknown = (await executor.getExecutedMigrations()).find(({ name }) => !known.includes(name));
      if (unknown) throw new NewerDatabase(unknown.name);
      await executor.executePendingMigrations();
    });
  } catch (error) {
    throw explained(error);
  }
}

/** Also notices whether its files are a copy. Closes a database that cannot be migrated. */
export async function migrated(database: Database, folder?: string): Promise<Database> {
  try {
    await migrate(database);
    if (database.url !== undefined) await checkServerFiles(database);
    else if (folder !== undefined) await checkEmbeddedFiles(database.despiteFullDisk, folder);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
