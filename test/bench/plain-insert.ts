import type { WorldEvent } from '@leyline/kernel';
import pg from 'pg';
import { milliseconds } from './figures.js';

const ROWS_A_STATEMENT = 1000;

/** The machine's limit: the same rows into a copy of the events table, indexes included, by `pg` alone. Returns rows a second. */
export async function plainInsert(url: string, events: readonly WorldEvent[]): Promise<number> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(
    'DROP TABLE IF EXISTS plain_events; CREATE TABLE plain_events (LIKE events INCLUDING ALL)',
  );
  const text = `INSERT INTO plain_events
    (world, checksum, position, time, stream, version, type, schema_version, data, command_id, actor, recorded_at, last)
    SELECT 1, 0, * FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::bigint[], $5::text[], $6::smallint[], $7::json[],
      $8::uuid[], $9::text[], $10::timestamptz[], $11::boolean[])`;
  const fields = [
    'position',
    'time',
    'stream',
    'version',
    'type',
    'schemaVersion',
    'data',
    'commandId',
    'actor',
    'recordedAt',
    'last',
  ] as const;
  const elapsed = await milliseconds(async () => {
    for (let start = 0; start < events.length; start += ROWS_A_STATEMENT) {
      const rows = events.slice(start, start + ROWS_A_STATEMENT);
      await client.query({
        name: 'insert',
        text,
        values: fields.map((field) => rows.map((row) => row[field])),
      });
    }
  });
  await client.end();
  return (events.length * 1000) / elapsed;
}
