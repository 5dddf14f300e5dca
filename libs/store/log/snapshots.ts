import { RULES_STREAM, type Entity, type Snapshot } from '@leyline/kernel';
import type { Sql } from '../database/sql.js';

/** A stream has a snapshot in each so many versions, and all are kept: no state of its past is further from one. */
export const EVENTS_A_SNAPSHOT = 100;

/** About an eighth of what the events between two snapshots take. A larger state is kept less often. */
const CHARACTERS_A_SNAPSHOT = 5000;

/** Whether a state is to be kept, when the last that was kept is of an earlier version. */
export function isSnapshotDue(earlier: number, { stream, version, state }: Snapshot): boolean {
  // Amendments are few and large, and every view of the past needs what they left.
  if (stream === RULES_STREAM) return earlier < version;
  const passesMultipleOf = (span: number) => Math.floor(earlier / span) < Math.floor(version / span);
  if (!passesMultipleOf(EVENTS_A_SNAPSHOT)) return false;
  const doublings = Math.ceil(Math.log2(JSON.stringify(state ?? null).length / CHARACTERS_A_SNAPSHOT));
  return passesMultipleOf(EVENTS_A_SNAPSHOT * 2 ** Math.max(0, doublings));
}

/** One stream's snapshots, by version. */
export function snapshotsOf(world: string, stateVersion: string, stream: string): string {
  return `stream_snapshots WHERE world = ${world} AND state_version = ${stateVersion} AND stream = ${stream}`;
}

export interface VersionSpan {
  readonly stream: string;
  readonly after: number;
  readonly upTo: number;
}

export function spanColumns(spans: readonly VersionSpan[]): unknown[] {
  return [spans.map(({ stream }) => stream), spans.map(({ after }) => after), spans.map(({ upTo }) => upTo)];
}

/** One world's snapshots of one state version. */
export class Snapshots {
  constructor(
    private readonly sql: Sql,
    private readonly world: number,
    private readonly stateVersion: number,
  ) {}

  async within(spans: readonly VersionSpan[]): Promise<Snapshot[]> {
    const rows = await this.sql.rows<{ stream: string; version: number; state: Entity | null }>(
      `SELECT found.* FROM unnest($3::text[], $4::bigint[], $5::bigint[]) AS wanted (name, after, up_to), LATERAL (
         SELECT stream, version, state FROM ${snapshotsOf('$1', '$2', 'name')}
           AND version > after AND version <= up_to OFFSET 0) AS found`,
      [this.world, this.stateVersion, ...spanColumns(spans)],
    );
    return rows.map((row) => ({ ...row, state: row.state ?? undefined }));
  }

  /**
   * Throws away those of some streams, or all, whatever their state version, to be made again by the next sweep. In a
   * transaction that changes stored events, it also keeps a sweep that has read the old ones from writing.
   */
  async discard(streams?: readonly string[]): Promise<void> {
    const { sql, world } = this;
    await sql.rows(
      `INSERT INTO snapshot_sweeps (world, state_version) SELECT world, $2 FROM heads WHERE world = $1
       ON CONFLICT (world) DO UPDATE SET id = excluded.id, position = 0`,
      [world, this.stateVersion],
    );
    for (const table of ['stream_snapshots', 'snapshots']) {
      await sql.rows(`DELETE FROM ${table} WHERE world = $1 AND ($2::text[] IS NULL OR stream = ANY ($2))`, [
        world,
        streams ?? null,
      ]);
    }
  }
}
