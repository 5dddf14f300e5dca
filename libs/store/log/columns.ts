import { crc32 } from 'node:zlib';
import type { Snapshot, WorldEvent } from '@leyline/kernel';
import type { Columns } from '../database/sql.js';
import type { Job, StoredSeed, StreamTag } from './records.js';

/**
 * Shows an event that was changed after it was stored. Whoever can write to the database can also work
 * this out again: against them, the evidence is an export or the Kafka topic. It is part of the formats of both
 * the database and exports. `json` is the event's data.
 */
export function checksumOf(event: Omit<WorldEvent, 'data'>, json: string): number {
  const { position, time, stream, version, type, schemaVersion, commandId, actor, recordedAt, last } = event;
  const envelope = `${position} ${time} ${stream} ${version} ${type} ${schemaVersion} ${commandId} ${actor}`;
  return crc32(`${envelope} ${recordedAt} ${String(last)} ${json}`) | 0;
}

/** An event, and the JSON of its data. */
export interface EventRow {
  readonly event: WorldEvent;
  readonly json: string;
}

export function eventRow(event: WorldEvent, json = JSON.stringify(event.data)): EventRow {
  return { event, json };
}

export const EVENT_COLUMNS: Columns<EventRow> = {
  position: ['bigint', ({ event }) => event.position],
  time: ['bigint', ({ event }) => event.time],
  stream: ['text', ({ event }) => event.stream],
  version: ['bigint', ({ event }) => event.version],
  type: ['text', ({ event }) => event.type],
  schema_version: ['smallint', ({ event }) => event.schemaVersion],
  data: ['serialised', ({ json }) => json],
  command_id: ['uuid', ({ event }) => event.commandId],
  actor: ['text', ({ event }) => event.actor],
  recorded_at: ['timestamptz', ({ event }) => event.recordedAt],
  last: ['boolean', ({ event }) => event.last],
  checksum: ['integer', ({ event, json }) => checksumOf(event, json)],
};

export const JOB_COLUMNS: Columns<Job> = {
  id: ['uuid', (job) => job.id],
  running: ['boolean', (job) => job.state === 'running'],
  job: ['json', (job) => job],
};

export const TAG_COLUMNS: Columns<StreamTag> = {
  tag: ['text', ({ tag }) => tag],
  stream: ['text', ({ stream }) => stream],
};

export const SEED_COLUMNS: Columns<StoredSeed> = {
  first_position: ['bigint', (seed) => seed.firstPosition],
  seed: ['text', (seed) => seed.seed],
  salt: ['text', (seed) => seed.salt],
  epoch: ['bigint', (seed) => seed.epoch],
  chosen: ['boolean', (seed) => seed.chosen],
  borrowed: ['boolean', (seed) => seed.borrowed],
};

export const TIMER_COLUMNS: Columns<{ readonly stream: string; readonly due: number | null }> = {
  stream: ['text', ({ stream }) => stream],
  due: ['bigint', ({ due }) => due],
};

type SnapshotRow = Snapshot & { readonly stateVersion: number };

export function snapshotRows(snapshots: readonly Snapshot[], stateVersion: number): SnapshotRow[] {
  return snapshots.map(({ stream, version, state }) => ({ stream, version, state, stateVersion }));
}

export const SNAPSHOT_COLUMNS: Columns<SnapshotRow> = {
  stream: ['text', ({ stream }) => stream],
  version: ['bigint', ({ version }) => version],
  state: ['json', ({ state }) => state ?? null],
  state_version: ['integer', ({ stateVersion }) => stateVersion],
};
