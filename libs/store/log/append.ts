import { heldBefore } from '../clocks/real-time.js';
import { Database } from '../database/database.js';
import { stillIn } from '../database/epoch.js';
import { Parameters, type Sql } from '../database/sql.js';
import { TAG_COLUMNS } from './columns.js';
import { insertsOf, type Append, type Insert } from './commit-rows.js';
import type { Commit } from './records.js';
import { rewrite } from './rewrite.js';

/** Of one table. Many more would near the statement timeout, and hold the embedded database's thread for seconds. */
export const ROWS_A_STATEMENT = 5000;

const IS_MOVED = 'WHERE row.world = ANY (ARRAY(SELECT world FROM head))';

/** Keeps out a world in which one of the keys that were taken for new has been used. */
function keysUnused(appends: readonly Append[], parameters: Parameters): string[] {
  const keys = appends.flatMap(
    ({ world, commit: { newKeys } }) =>
      newKeys?.keys.map(({ key, caller }) => ({ world, key, caller, inherited: newKeys.inherited })) ?? [],
  );
  if (keys.length === 0) return [];
  const given = parameters.table('given', keys, {
    world: ['integer', ({ world }) => world],
    key: ['text', ({ key }) => key],
    caller: ['text', ({ caller }) => caller],
    inherited: ['bigint', ({ inherited }) => inherited],
  });
  const use = (condition: string) =>
    `(SELECT true FROM receipts WHERE world = given.world AND key = given.key AND ${condition} LIMIT 1)`;
  return [
    `heads.world <> ALL (ARRAY(SELECT world FROM ${given}
       WHERE ${use('caller = given.caller')} OR (inherited > 0 AND ${use('position <= inherited')})))`,
  ];
}

/** Moves each head that is still where its writer left it. Several are moved only if no lock has to be waited for. */
function movingHeads(appends: readonly Append[], parameters: Parameters): string {
  const moves = parameters.table('move', appends, {
    world: ['integer', ({ world }) => world],
    position: ['bigint', ({ commit }) => commit.head.position],
    time: ['bigint', ({ commit }) => commit.head.time],
    expected: ['bigint', ({ commit }) => commit.expectedRevision],
    revision: ['bigint', ({ commit }) => commit.revision ?? commit.expectedRevision + 1],
  });
  const keys = appends.map(({ world }) => world);
  const epochs = new Set(appends.flatMap(({ commit }) => commit.epoch?.version ?? []));
  const conditions = [
    keys.length === 1
      ? `heads.world = ${parameters.add(keys[0], 'integer')}`
      : `heads.world = ANY (ARRAY(SELECT world FROM heads WHERE world = ANY (${parameters.addUnplanned(keys, 'integer[]')})
           FOR NO KEY UPDATE SKIP LOCKED))`,
    'heads.world = move.world AND heads.revision = move.expected',
    ...[...epochs].map((version) => stillIn(version, parameters)),
    ...appends.flatMap(({ world, commit: { deadline } }) =>
      deadline === undefined ? [] : heldBefore(deadline, world, parameters),
    ),
    ...keysUnused(appends, parameters),
  ];
  return `head AS (
    UPDATE heads SET position = move.position, time = move.time, revision = move.revision FROM ${moves}
    WHERE ${conditions.join(' AND ')} RETURNING heads.world)`;
}

function renamingAndUntagging({ name, tagsRemoved }: Commit, parameters: Parameters): string[] {
  const steps: string[] = [];
  if (name !== undefined)
    steps.push(
      `renamed AS (UPDATE worlds SET name = ${parameters.add(name, 'text')} FROM head WHERE key = head.world)`,
    );
  if (tagsRemoved?.length) {
    steps.push(`old_tags AS (
      DELETE FROM tags WHERE ctid = ANY (ARRAY(
        SELECT (SELECT ctid FROM tags WHERE (world, tag, stream) = (head.world, row.tag, row.stream))
        FROM head, ${parameters.table('row', tagsRemoved, TAG_COLUMNS)})))`);
  }
  return steps;
}

/** Every write is made only for the worlds in `head`, which leaves out those where another writer has moved on. */
function statement(appends: readonly Append[], inserts: readonly Insert[], parameters: Parameters): string {
  const steps = [
    movingHeads(appends, parameters),
    ...inserts.map(
      ({ table, text }) => `new_${table} AS (${text(parameters, 0, ROWS_A_STATEMENT, IS_MOVED)})`,
    ),
    ...appends.flatMap(({ commit }) => renamingAndUntagging(commit, parameters)),
  ];
  return `WITH ${steps.join(', ')} SELECT world FROM head`;
}

/**
 * Writes a commit as one statement: one round trip, and no lock that a stalled process could hold. Returns whether the
 * head was where the commit expects it. Rows that do not fit follow in further statements of one transaction.
 * The statement is made ready at once, and sent only once the commit that it `follows` has succeeded.
 */
export async function append(
  sql: Sql,
  world: number,
  commit: Commit,
  follows?: Promise<boolean>,
): Promise<boolean> {
  const parameters = new Parameters();
  const inserts = insertsOf([{ world, commit }]);
  const first = statement([{ world, commit }], inserts, parameters);
  if (follows && !(await follows)) return false;
  const write = async (within: Sql) => {
    if ((await within.rows(first, parameters.values, 'prepared')).length === 0) return false;
    for (const { count, text } of inserts) {
      for (let start = ROWS_A_STATEMENT; start < count; start += ROWS_A_STATEMENT) {
        const own = new Parameters();
        await within.rows(text(own, start, start + ROWS_A_STATEMENT), own.values);
      }
    }
    if (commit.erasure) await rewrite(within, world, commit.stateVersion, commit.erasure);
    return true;
  };
  const isLong = commit.erasure !== undefined || inserts.some(({ count }) => count > ROWS_A_STATEMENT);
  // Any other `Sql` is a transaction already.
  return isLong && sql instanceof Database ? sql.longTransaction(write) : write(sql);
}

/**
 * Writes the commits of different worlds in one statement, and gives the worlds whose commits it took. None may rename, untag,
 * erase or have a deadline, and together they must fit in a statement.
 */
export async function appendTogether(sql: Sql, appends: readonly Append[]): Promise<Set<number>> {
  const parameters = new Parameters();
  const text = statement(appends, insertsOf(appends), parameters);
  const moved = await sql.rows<{ world: number }>(text, parameters.values, 'prepared');
  return new Set(moved.map(({ world }) => world));
}
