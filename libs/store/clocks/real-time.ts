import type { Parameters, Sql } from '../database/sql.js';

/** The one real time of all instances, for a statement that reads `uptime`. If the server's clock is set back, this waits for it. */
export const NOW = 'greatest(leyline_clock(), uptime.seen)';

/** No clock's `catchUp` is shorter. */
const SHORTEST_OUTAGE_MS = 2000;
const CLOCK_LOCKS = 0x436c6f63;

/**
 * Says that clocks are being kept, for all worlds in one row, and records the outage that this ends. That is how an
 * idle world is told from one that was down. Where every clock is paused it writes nothing. A studio's ruleset has a
 * row of its own, as its worlds are also down while it is missing.
 */
export async function noteUptime(sql: Sql, addedRulesets: readonly string[] = []): Promise<void> {
  await sql.rows(
    `WITH gap AS (
       SELECT seen AS began, ${NOW} AS ended FROM uptime
       WHERE (SELECT min(alarm) FROM heads) IS NOT NULL FOR UPDATE),
     noted AS (UPDATE uptime SET seen = ended FROM gap),
     own_gaps AS (
       SELECT added, coalesce((SELECT seen FROM ruleset_uptime WHERE ruleset = added FOR UPDATE), began) AS began, ended
       FROM gap, unnest($1::text[]) AS added),
     own_noted AS (
       INSERT INTO ruleset_uptime SELECT added, ended FROM own_gaps
       ON CONFLICT (ruleset) DO UPDATE SET seen = excluded.seen),
     own_outages AS (
       INSERT INTO ruleset_outages SELECT * FROM own_gaps WHERE ended - began > ${SHORTEST_OUTAGE_MS})
     INSERT INTO outages SELECT began, ended FROM gap WHERE ended - began > ${SHORTEST_OUTAGE_MS}`,
    [addedRulesets],
    'prepared',
  );
}

// A commit that pauses a clock, or sets a timer just ahead of it, takes a while. A reader in that while would see a time
// that the world then does not reach. So such a commit holds the clock's lock, and a reader who has taken the real time
// waits for that lock before it reads the world.

/** An expression that waits until no commit holds a world's clock. */
export function awaitingClock(world: string): string {
  return `pg_advisory_xact_lock_shared(${CLOCK_LOCKS}, ${world})`;
}

/** Holds a world's clock until the transaction ends. It must come before the lock of the head. */
export async function holdClock(sql: Sql, world: number): Promise<void> {
  await sql.rows(`SELECT pg_advisory_xact_lock(${CLOCK_LOCKS}, $1)`, [world]);
}

/** A condition that holds a world's clock, and is true if a real moment has not come by then. */
export function heldBefore(deadline: number, world: number, parameters: Parameters): string {
  const held = `SELECT pg_advisory_xact_lock(${CLOCK_LOCKS}, ${parameters.add(world, 'integer')}) OFFSET 0`;
  return `(SELECT ${NOW} < ${parameters.add(deadline, 'float8')} FROM uptime, (${held}) AS held)`;
}
