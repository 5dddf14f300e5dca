import { heldBefore } from '../clocks/real-time.js';
import { Database } from '../database/database.js';
import { stillIn } from '../database/epoch.js';
import { Parameters, type Columns, type Sql } from '../database/sql.js';
import {
  EVENT_COLUMNS,
  JOB_COLUMNS,
  SEED_COLUMNS,
  snapshotColumns,
  TAG_COLUMNS,
  TIMER_COLUMNS,
} from './columns.js';
import { insertJournal } from './journal-rows.js';
import type { Commit } from './records.js';
import { rewrite } from './rewrite.js';

/** Of one table. Many more would near the statement timeout, and hold the embedded database's thread for seconds. */
export const ROWS_A_STATEMENT = 5000;

/**
 * Writes a commit as one statement: one round trip, and no lock that a stalled process could hold.
 * Every write selects from `head`, which is empty if another writer has moved on. Returns whether it had not.
 * Rows that do not fit follow in further statements of one transaction.
 * The statement is made ready at once, and sent only once the commit that it `follows` has succeeded.
 */
export async function append(
  sql: Sql,
  world: number,
  commit: Commit,
  follows?: Promise<boolean>,
): Promise<boolean> {
  const parameters = new Parameters();
  const { position, time } = commit.head;
  const steps = [
    `head AS (
       UPDATE heads
       SET position = ${parameters.add(position, 'bigint')}, time = ${parameters.add(time, 'bigint')},
           revision = ${parameters.add(commit.revision ?? commit.expectedRevision + 1, 'bigint')}
       WHERE world = ${parameters.add(world, 'integer')}
         AND revision = ${parameters.add(commit.expectedRevision, 'bigint')}
         ${commit.epoch ? `AND ${stillIn(commit.epoch, parameters)}` : ''}
         ${commit.deadline === undefined ? '' : `AND ${heldBefore(commit.deadline, world, parameters)}`}
       RETURNING world)`,
  ];

  const overflow: ((sql: Sql) => Promise<unknown>)[] = [];

  function insert<Row>(
    table: string,
    rows: readonly Row[] | undefined,
    columns: Columns<Row>,
    clash = '',
  ): void {
    if (!rows?.length) return;
    const insertion = (start: number, own: Parameters) =>
      `INSERT INTO ${table} (world, ${Object.keys(columns).join(', ')})
       SELECT head.world, row.* FROM head, ${own.table('row', rows.slice(start, start + ROWS_A_STATEMENT), columns)} ${clash}`;
    steps.push(`new_${table} AS (${insertion(0, parameters)})`);
    for (let start = ROWS_A_STATEMENT; start < rows.length; start += ROWS_A_STATEMENT) {
      overflow.push((within) => {
        const own = new Parameters();
        const text = `WITH head AS (SELECT ${own.add(world, 'integer')} AS world) ${insertion(start, own)}`;
        return within.rows(text, own.values);
      });
    }
  }

  insert('events', commit.events, EVENT_COLUMNS);
  insertJournal(commit.journal ?? {}, insert);
  insert('seeds', commit.seeds, SEED_COLUMNS);
  insert('tags', commit.tagsAdded, TAG_COLUMNS, 'ON CONFLICT DO NOTHING');
  insert(
    'jobs',
    commit.jobs,
    JOB_COLUMNS,
    'ON CONFLICT (id, world) DO UPDATE SET running = excluded.running, job = excluded.job, touched_at = now()',
  );
  insert(
    'timers',
    commit.timers,
    TIMER_COLUMNS,
    'ON CONFLICT (stream, world) DO UPDATE SET due = excluded.due',
  );
  insert(
    'stream_snapshots',
    commit.snapshots,
    snapshotColumns(commit.stateVersion),
    'ON CONFLICT DO NOTHING',
  );
  if (commit.name !== undefined) {
    const name = parameters.add(commit.name, 'text');
    steps.push(`renamed AS (UPDATE worlds SET name = ${name} FROM head WHERE key = head.world)`);
  }
  const { erasure } = commit;
  if (erasure) overflow.push((within) => rewrite(within, world, commit.stateVersion, erasure));
  if (commit.tagsRemoved?.length) {
    steps.push(`old_tags AS (
      DELETE FROM tags WHERE ctid = ANY (ARRAY(
        SELECT (SELECT ctid FROM tags WHERE (world, tag, stream) = (head.world, row.tag, row.stream))
        FROM head, ${parameters.table('row', commit.tagsRemoved, TAG_COLUMNS)})))`);
  }

  if (follows && !(await follows)) return false;
  const write = async (within: Sql) => {
    const moved = await within.rows(
      `WITH ${steps.join(', ')} SELECT world FROM head`,
      parameters.values,
      'prepared',
    );
    if (moved.length === 0) return false;
    for (const insertMore of overflow) await insertMore(within);
    return true;
  };
  // Any other `Sql` is a transaction already.
  return overflow.length > 0 && sql instanceof Database ? sql.longTransaction(write) : write(sql);
}
