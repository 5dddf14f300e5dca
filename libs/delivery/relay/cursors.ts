import { playsOneOf, type Sql } from '@leyline/store';
import { NIL as NOBODY, v7 as uuid } from 'uuid';

const LEASE_SECONDS = 5;

/** How far a world's log has been published. */
export interface Cursor {
  readonly world: number;
  readonly id: string;
  readonly position: number;
}

/** A partition's end, after a record that we know to be in it. */
export interface PartitionEnd {
  readonly partition: number;
  readonly nextOffset: number;
}

/**
 * One relay's view of the cursors. A lease only saves repeats: a relay that has lost one still starts
 * from a position that is already published, so whatever it sends late is a repeat, never out of order.
 */
export class Cursors {
  private readonly holder = uuid();

  constructor(private readonly sql: Sql) {}

  /** Leases worlds that have something to publish, those that have waited longest first. */
  lease(most: number, rulesets: readonly string[]): Promise<Cursor[]> {
    const free = (cursor: string) =>
      `(${cursor}.holder IS NULL OR ${cursor}.holder = $1 OR ${cursor}.leased_until < now())`;
    return this.sql.rows(
      `WITH behind AS (
         SELECT world FROM heads LEFT JOIN relay_cursors AS known USING (world)
         WHERE heads.position > coalesce(known.position, 0) AND ${free('known')}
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
  async move({ world, position }: Cursor, to: number, end: PartitionEnd): Promise<void> {
    await this.sql.rows(
      `WITH moved AS (
         UPDATE relay_cursors SET position = $4 WHERE world = $1 AND holder = $2 AND position = $3 RETURNING world)
       INSERT INTO relay_offsets (partition, next_offset) SELECT $5, $6 FROM moved
       ON CONFLICT (partition) DO UPDATE SET next_offset = greatest(relay_offsets.next_offset, excluded.next_offset)`,
      [world, this.holder, position, to, end.partition, end.nextOffset],
    );
  }

  /** Keeps every relay off a world until the lease runs out. */
  async setAside({ world }: Cursor): Promise<void> {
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
    // Two statements in this order, so that a crash between them leaves the evidence for the next relay.
    await this.sql.rows('UPDATE relay_cursors SET position = 0, holder = NULL');
    await this.sql.rows('DELETE FROM relay_offsets');
  }

  async release(): Promise<void> {
    await this.sql.rows('UPDATE relay_cursors SET holder = NULL WHERE holder = $1', [this.holder]);
  }

  /** Events that are committed and not yet published, in all worlds. */
  async lag(): Promise<number> {
    const [row] = await this.sql.rows<{ lag: number }>(
      `SELECT coalesce(sum(heads.position - coalesce(relay_cursors.position, 0)), 0)::bigint AS lag
       FROM heads LEFT JOIN relay_cursors USING (world)`,
    );
    return row?.lag ?? 0;
  }
}
