import { pageSize, type Sql } from './database/sql.js';

export const ROWS_A_DELETE = 5000;

/** How to walk a world's rows along an index. */
interface Walk {
  /** What holds the world's key, or a read model's id, written as the index has it. */
  readonly owner: string;
  /** The columns that follow in that index. */
  readonly by: string;
  /** No index starts with the owner, so the walk passes every world's rows, `by` a unique key. */
  readonly isShared?: true;
}

/** Every table with rows of a world, but for those that go when it is deleted, and those of its read models. */
export const WORLD_TABLES = {
  events: { owner: 'world', by: 'position' },
  receipts: { owner: 'world::bigint', by: 'position' },
  journal_notes: { owner: 'world::bigint', by: 'position' },
  journal_readings: { owner: 'world', by: 'key, last_time, id' },
  stream_snapshots: { owner: 'world', by: 'state_version, stream, version' },
  snapshots: { owner: 'world', by: 'stream' },
  tags: { owner: 'world', by: 'tag, stream' },
  timers: { owner: 'world', by: 'stream, world', isShared: true },
  jobs: { owner: 'world::bigint', by: 'id' },
  seeds: { owner: 'world', by: 'first_position' },
  relay_cursors: { owner: 'world', by: 'position' },
} satisfies Record<string, Walk>;

export const READ_MODEL_TABLES = {
  views: { owner: 'model', by: 'kind, id' },
  facets: { owner: 'model', by: 'facet, value, id' },
} satisfies Record<string, Walk>;

/** Each statement starts where the last one stopped. From the start, it would have to pass all that is deleted. */
async function* deleteRows(sql: Sql, table: string, walk: Walk, id: number): AsyncGenerator<void> {
  const { owner, by, isShared } = walk;
  const size = pageSize(sql, ROWS_A_DELETE, 1 / 10);
  for (let reached: unknown[] = []; ;) {
    const conditions = [isShared ? 'true' : `${owner} = $1`];
    if (reached.length > 0)
      conditions.push(`(${by}) >= (${reached.map((_, index) => `$${index + 2}`).join()})`);
    const [last] = await sql.rows<Record<string, unknown>>(
      `WITH slice AS (
         SELECT ctid AS place, ${owner} = $1 AS is_own, ${by} FROM ${table}
         WHERE ${conditions.join(' AND ')} ORDER BY ${by} LIMIT ${size}),
       deleted AS (DELETE FROM ${table} WHERE ctid = ANY (ARRAY(SELECT place FROM slice WHERE is_own)))
       SELECT ${by} FROM slice ORDER BY ${by} OFFSET ${size - 1}`,
      [id, ...reached],
    );
    yield;
    if (!last) return;
    reached = Object.values(last);
  }
}

/** Deletes the rows of a world that has no head, and yields after each statement. It can be begun again at any point. */
export async function* emptyWorld(sql: Sql, key: number): AsyncGenerator<void> {
  for (const [table, walk] of Object.entries(WORLD_TABLES)) yield* deleteRows(sql, table, walk, key);
  // No projector writes to one that is retired.
  const models = await sql.rows<{ id: number }>(
    `UPDATE read_models SET stage = 'retired' WHERE world = $1 RETURNING id`,
    [key],
  );
  for (const { id } of models) {
    for (const [table, walk] of Object.entries(READ_MODEL_TABLES)) yield* deleteRows(sql, table, walk, id);
    await sql.rows('DELETE FROM read_models WHERE id = $1', [id]);
  }
}
