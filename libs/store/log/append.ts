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

/**
 * Writes a commit as one statement: one round trip, and no lock that a stalled process could hold.
 * Every write selects from `head`, which is empty if another writer has moved on. Returns whether it had not.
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
       RETURNING world)`,
  ];

  function insert<Row>(
    table: string,
    rows: readonly Row[] | undefined,
    columns: Columns<Row>,
    clash = '',
  ): void {
    if (!rows?.length) return;
    steps.push(`new_${table} AS (
      INSERT INTO ${table} (world, ${Object.keys(columns).join(', ')})
      SELECT head.world, row.* FROM head, ${parameters.table('row', rows, columns)} ${clash})`);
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
    'snapshots',
    commit.snapshots,
    snapshotColumns(position, commit.stateVersion),
    `ON CONFLICT (world, stream) DO UPDATE SET version = excluded.version, state = excluded.state,
       position = excluded.position, state_version = excluded.state_version`,
  );
  if (commit.tagsRemoved?.length) {
    steps.push(`old_tags AS (
      DELETE FROM tags WHERE ctid = ANY (ARRAY(
        SELECT (SELECT ctid FROM tags WHERE (world, tag, stream) = (head.world, row.tag, row.stream))
        FROM head, ${parameters.table('row', commit.tagsRemoved, TAG_COLUMNS)})))`);
  }

  if (follows && !(await follows)) return false;
  const moved = await sql.rows(
    `WITH ${steps.join(', ')} SELECT world FROM head`,
    parameters.values,
    'prepared',
  );
  return moved.length > 0;
}
