import { MigrationExecutor } from 'typeorm';
import { MIGRATIONS } from '../migrations/index.js';
import type { Database } from './database.js';

const MIGRATION_LOCK = 0x4c65796c;

export class NewerDatabase extends Error {
  constructor(migration: string) {
    super(
      `A newer Leyline has migrated this database (${migration}). Run that version, or restore a backup.`,
    );
  }
}

/** Brings the schema up to date, all or nothing. Apps that start together take turns. */
export function migrate({ dataSource }: Database): Promise<void> {
  return dataSource.transaction(async (manager) => {
    await manager.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    const executor = new MigrationExecutor(dataSource, manager.queryRunner);
    const known = MIGRATIONS.map(({ name }) => name);
    const unknown = (await executor.getExecutedMigrations()).find(({ name }) => !known.includes(name));
    if (unknown) throw new NewerDatabase(unknown.name);
    await executor.executePendingMigrations();
  });
}
