import type { WorldEvent } from '@leyline/kernel';
import { newId, playsOneOf, type Sql } from '@leyline/store';
import { NIL as NOBODY } from 'uuid';

const LEASE_SECONDS = 5;

/** How far a world's log has been published. */
export interface RelayCursor {
  readonly world: number;
  readonly id: string;
  readonly position: number;
}

/** All that is kept of a deleted world: the event that tells of it. */
export interface Deletion {
  readonly id: string;
  readonly epoch: number;
  readonly event: WorldEvent;
}

/** Of a statement whose step `done` has a row if the record counts. */
const NOTE_END = `INSERT INTO relay_offsets (partition, next_offset) SELECT $1, $2 FROM done
  ON CONFLICT (partition) DO UPDATE SET next_offset = greatest(relay_offsets.next_offset, excluded.next_offset)`;

/** A partition's end, after a record that we know to be in it. */
export interface PartitionEnd {
  readonly partition: number;
  readonly nextOffset: number;
}

/**
 * One relay's view of the cursors. A lease only saves repeats: a relay that has lost one still starts
 * from a position that is already published, so whatever it sends late is a repeat, never out of order.
 */
export class RelayCursors {
  private readonly holder = newId();

  constructor(private readonly sql: Sql) {}

  /** Leases worlds that have something to publish, those that have waited longest first. A world follows the deletion of one that had its id. */
  lease(most: number, rulesets: readonly string[]): Promise<RelayCursor[]> {
    const free = (cursor: string) =>
      `(${cursor}.holder IS NULL OR ${cursor}.holder = $1 OR ${cursor}.leased_until < now())`;
    return this.sql.rows(
      `WITH behind AS (
         SELECT world FROM heads JOIN worlds ON key = world LEFT JOIN relay_cursors AS known USING (world)
         WHERE heads.position > coalesce(known.position, 0) AND ${free('known')}
           AND id NOT IN (SELECT id FROM deleted_worlds WHERE NOT published)
           AND ${playsOneOf('heads.world', '$3')}
         ORDER BY known.leased_until NULLS FIRST LIMIT $2),
       leased AS (
         INSERT INTO relay_cursors (world, holder, leased_until)
         SELECT world, $1, now() + interval '${LEASE_SECONDS} seconds' FROM behind ORDER BY world
         ON CONFLICT (world) DO UPDATE SET holder = excluded.holder, leased_until = excluded.leased_until
           WHERE ${free('relay_cursors')}
         RETURNING world, position)
       SELECT world, id, position FROM leased JOIN worlds ON key = world`,
      [this.holder, most, rulesets],
    );
  }

  /** Does nothing if the cursor is no longer this relay's to move. */
  async move({ world, position }: RelayCursor, to: number, end: PartitionEnd): Promise<void> {
    await this.sql.rows(
      `WITH done AS (
         UPDATE relay_cursors SET position = $6 WHERE world = $3 AND holder = $4 AND position = $5 RETURNING world)
       ${NOTE_END}`,
      [end.partition, end.nextOffset, world, this.holder, position, to],
    );
  }

  /** They have no lease: several relays may each publish one, which is only a repeat. */
  unpublishedDeletions(most: number): Promise<Deletion[]> {
    return this.sql.rows(
      'SELECT id, epoch, event FROM deleted_worlds WHERE NOT published ORDER BY epoch LIMIT $1',
      [most],
    );
  }

  async notePublished({ id, epoch }: Deletion, end: PartitionEnd): Promise<void> {
    await this.sql.rows(
      `WITH done AS (UPDATE deleted_worlds SET published = true WHERE id = $3 AND epoch = $4 RETURNING id) ${NOTE_END}`,
      [end.partition, end.nextOffset, id, epoch],
    );
  }

  /** Keeps every relay off a world until the lease runs out. */
  async setAside({ world }: RelayCursor): Promise<void> {
    await this.sql.rows('UPDATE relay_cursors SET holder = $3 WHERE world = $1 AND holder = $2', [
      world,
      this.holder,
      NOBODY,
    ]);
  }

  knownEnds(): Promise<PartitionEnd[]> {
    return this.sql.rows('SELECT partition, next_offset AS "nextOffset" FROM relay_offsets');
  }

  /** Has every world published again from position 1. */
  async rewind(): Promise<void> {
    // The offsets go last, so that a crash before then leaves the evidence for the next relay.
    await this.sql.rows('UPDATE deleted_worlds SET published = false');
    await this.sql.rows('UPDATE relay_cursors SET position = 0, holder = NULL');
    await this.sql.rows('DELETE FROM relay_offsets');
  }

  async release(): Promise<void> {
    await this.sql.rows('UPDATE relay_cursors SET holder = NULL WHERE holder = $1', [this.holder]);
  }

  /** Events that are committed and not yet published, in all worlds. */
  async lag(): Promise<number> {
    const [row] = await this.sql.rows<{ lag: number }>(
      `SELECT coalesce(sum(heads.position - coalesce(relay_cursors.position, 0)), 0)::bigint
         + (SELECT count(*) FROM deleted_worlds WHERE NOT published) AS lag
       FROM heads LEFT JOIN relay_cursors USING (world)`,
    );
    return row?.lag ?? 0;
  }
}
