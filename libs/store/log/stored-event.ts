import type { WorldEvent } from '@leyline/kernel';
import { checksumOf } from './columns.js';

/** An event exactly as it is stored, with its data not yet parsed. */
export interface StoredEvent extends Omit<WorldEvent, 'data'> {
  readonly json: string;
  readonly checksum: number;
}

export function isIntact(stored: StoredEvent): boolean {
  return checksumOf(stored, stored.json) === stored.checksum;
}

/** It is not upcast, and its data may be anything if it is not intact. */
export function parsedEvent(stored: StoredEvent): WorldEvent {
  const { position, time, stream, version, type, schemaVersion, commandId, actor, recordedAt, last } = stored;
  // eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- the column holds an event's data
  const data: WorldEvent['data'] = JSON.parse(stored.json);
  return { position, time, stream, version, type, schemaVersion, data, commandId, actor, recordedAt, last };
}
