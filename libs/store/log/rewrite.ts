import type { Erasure } from '@leyline/kernel';
import { forgetJobsAbout } from '../background-jobs.js';
import { Parameters, type Columns, type Sql } from '../database/sql.js';
import { checksumOf, eventRow } from './columns.js';
import { JournalReader } from './journal-reader.js';
import { Snapshots } from './snapshots.js';

const ROWS_A_STATEMENT = 1000;

/** The projector rewrites the read tables as it comes to the erasure. Where it is parked, that may be never. */
async function dropParkedViews(sql: Sql, world: number, { states }: Erasure): Promise<void> {
  const parked = await sql.rows<{ id: number }>(
    `SELECT id FROM read_models WHERE world = $1 AND stage <> 'retired' AND parked IS NOT NULL`,
    [world],
  );
  for (const { id } of parked) {
    await sql.rows(
      `WITH gone AS (DELETE FROM views WHERE model = $1 AND kind || '/' || id = ANY ($2::text[]) RETURNING kind, id)
       DELETE FROM facets USING gone WHERE model = $1 AND facets.id = gone.id AND starts_with(facet, kind || '.')`,
      [id, states.map(({ stream }) => stream)],
    );
  }
}

/** Rewrites what an erasure changes, and drops what was derived from it, in the transaction that appends it. */
export async function rewrite(
  sql: Sql,
  world: number,
  stateVersion: number,
  erasure: Erasure,
): Promise<void> {
  /** Each row is found by its key, one at a time, whatever the planner knows of the world. */
  async function update<Row>(
    table: string,
    rows: readonly Row[],
    key: Columns<Row>,
    values: Columns<Row>,
  ): Promise<void> {
    for (let start = 0; start < rows.length; start += ROWS_A_STATEMENT) {
      const parameters = new Parameters();
      const given = parameters.table('row', rows.slice(start, start + ROWS_A_STATEMENT), {
        ...key,
        ...values,
      });
      const matches = Object.keys(key).map((name) => `${name} = row.${name}`);
      await sql.rows(
        `WITH found AS MATERIALIZED (
           SELECT row.*, (SELECT ctid FROM ${table}
                          WHERE world = ${parameters.add(world, 'integer')} AND ${matches.join(' AND ')}) AS place
           FROM ${given})
         UPDATE ${table} SET ${Object.keys(values)
           .map((name) => `${name} = found.${name}`)
           .join(', ')}
         FROM found WHERE ${table}.ctid = found.place AND ${table}.ctid = ANY (ARRAY(SELECT place FROM found))`,
        parameters.values,
      );
    }
  }

  // A result that is stored as its difference from an event would change with that event.
  const dependent = await new JournalReader(sql, world).abridged(
    erasure.events.map(({ commandId }) => commandId),
  );
  const entries = new Map([...dependent, ...erasure.entries].map((entry) => [entry.commandId, entry]));
  await update(
    'events',
    erasure.events.map((event) => eventRow(event)),
    { position: ['bigint', ({ event }) => event.position] },
    {
      data: ['serialised', ({ json }) => json],
      schema_version: ['smallint', ({ event }) => event.schemaVersion],
      checksum: ['integer', ({ event, json }) => checksumOf(event, json)],
    },
  );
  await update(
    'receipts',
    [...entries.values()],
    { command_id: ['uuid', ({ commandId }) => commandId] },
    { body: ['json', ({ body }) => body], result: ['json', ({ result }) => result] },
  );
  await update(
    'journal_notes',
    erasure.notes,
    { rank: ['text', ({ rank }) => rank], retcon: ['bigint', ({ retcon }) => retcon] },
    { note: ['json', (note) => note] },
  );
  // A namesake's readings may share the row.
  for (const { key, by } of erasure.readings) {
    await sql.rows(
      `UPDATE journal_readings
       SET readers = (SELECT coalesce(json_agg(reader), '[]') FROM json_array_elements(readers) AS reader WHERE reader ->> 1 <> $3)
       WHERE world = $1 AND key = $2`,
      [world, key, by],
    );
    await sql.rows(
      'DELETE FROM journal_readings WHERE world = $1 AND key = $2 AND json_array_length(readers) = 0',
      [world, key],
    );
  }
  const streams = new Set([...erasure.states, ...erasure.events].map(({ stream }) => stream));
  await new Snapshots(sql, world, stateVersion).discard([...streams]);
  await dropParkedViews(sql, world, erasure);
  await forgetJobsAbout(sql, world, erasure.character);
}
