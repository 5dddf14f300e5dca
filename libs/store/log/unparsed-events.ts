import type { WorldEvent } from '@leyline/kernel';
import { unplanned, type Sql } from '../database/sql.js';
import { checksumOf } from './columns.js';

/** An event exactly as it is stored, with its data not yet parsed. */
export interface UnparsedEvent extends Omit<WorldEvent, 'data'> {
  readonly json: string;
  readonly checksum: number;
}

export const RECORDED_AT = `to_char(recorded_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

type Envelope = [
  position: number,
  time: number,
  stream: string,
  version: number,
  type: string,
  schemaVersion: number,
  commandId: string,
  actor: string,
  recordedAt: string,
  last: boolean,
  checksum: number,
];

/** A page comes as two texts, which spares this thread the parsing of a row for each event. No JSON holds U+0001. */
export async function readStored(
  sql: Sql,
  world: number,
  after: number,
  upTo: number,
  limit: number,
): Promise<UnparsedEvent[]> {
  const [page] = await sql.rows<{ envelopes: Envelope[] | null; data: string | null }>(
    `SELECT json_agg(json_build_array(position, time, stream, version, type, schema_version, command_id, actor,
         ${RECORDED_AT}, last, checksum)) AS envelopes, string_agg(data::text, chr(1)) AS data
     FROM (SELECT * FROM events WHERE world = $1 AND position > ${unplanned('$2', 'bigint')}
       AND position <= ${unplanned('$3', 'bigint')} ORDER BY position LIMIT ${unplanned('$4', 'integer')}) AS page`,
    [world, after, upTo, limit],
    'prepared',
  );
  const data = page?.data?.split('\u0001') ?? [];
  return (page?.envelopes ?? []).map((envelope, index) => {
    const [
      position,
      time,
      stream,
      version,
      type,
      schemaVersion,
      commandId,
      actor,
      recordedAt,
      last,
      checksum,
    ] = envelope;
    const json = data[index] ?? '';
    return {
      position,
      time,
      stream,
      version,
      type,
      schemaVersion,
      commandId,
      actor,
      recordedAt,
      last,
      json,
      checksum,
    };
  });
}

export function isIntact(stored: UnparsedEvent): boolean {
  return checksumOf(stored, stored.json) === stored.checksum;
}

/** It is not upcast, and its data may be anything if it is not intact. */
export function parsedEvent(stored: UnparsedEvent): WorldEvent {
  const { position, time, stream, version, type, schemaVersion, commandId, actor, recordedAt, last } = stored;
  // eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- the column holds an event's data
  const data: WorldEvent['data'] = JSON.parse(stored.json);
  return { position, time, stream, version, type, schemaVersion, data, commandId, actor, recordedAt, last };
}
