import type { EntityManager } from 'typeorm';
import { LARGE_INDEXES, RETIRED_INDEXES } from '../migrations/large-indexes.js';

/** To build beside writers is to wait for every transaction that is open, another app's too. A small table is not worth that. */
const SMALL_BYTES = 2 ** 20;

/** Makes the indexes that are missing, and on a server holds up no write. It goes on from any point at which it was cut short. */
export async function buildIndexes(manager: EntityManager, isShared: boolean): Promise<void> {
  const found = await manager.query<{ name: string; isValid: boolean }[]>(
    `SELECT name, indisvalid AS "isValid" FROM unnest($1::text[]) AS name JOIN pg_index ON indexrelid = to_regclass(name)`,
    [Object.keys({ ...LARGE_INDEXES, ...RETIRED_INDEXES })],
  );
  const validity = new Map(found.map(({ name, isValid }) => [name, isValid]));
  const mannerFor = async (table: string) => {
    const [size] = await manager.query<{ bytes: number }[]>(
      'SELECT pg_relation_size($1::regclass) AS bytes',
      [table],
    );
    return isShared && (size?.bytes ?? 0) > SMALL_BYTES ? 'CONCURRENTLY' : '';
  };

  for (const [name, { table, on, where, isUnique }] of Object.entries(LARGE_INDEXES)) {
    if (validity.get(name)) continue;
    const manner = await mannerFor(table);
    if (validity.has(name)) await manager.query(`DROP INDEX ${manner} ${name}`);
    const condition = where === undefined ? '' : `WHERE ${where}`;
    await manager.query(
      `CREATE ${isUnique ? 'UNIQUE' : ''} INDEX ${manner} ${name} ON ${table} (${on}) ${condition}`,
    );
  }
  for (const [name, table] of Object.entries(RETIRED_INDEXES))
    if (validity.has(name)) await manager.query(`DROP INDEX ${await mannerFor(table)} ${name}`);
}
