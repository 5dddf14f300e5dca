import { pageSize, type Sql } from '../database/sql.js';

// Positions and versions have no gaps, so whatever rises along either is found by halving, with no index of its own
// for each command to keep up. The arguments are SQL: parameters, or columns named with their tables.

/** The greatest number from `low` to `high` that a condition holds of, if it holds up to some point. Of `low` it is not asked. */
export function lastWhere(low: string, high: string, holds: (middle: string) => string): string {
  return `(WITH RECURSIVE halves (reached, beyond) AS (
      SELECT (${low})::bigint, (${high})::bigint + 1
      UNION ALL
      SELECT CASE WHEN holds THEN middle ELSE reached END, CASE WHEN holds THEN beyond ELSE middle END
      FROM halves, LATERAL (
        SELECT middle, ${holds('middle')} AS holds FROM (SELECT (reached + beyond) / 2 AS middle) AS half OFFSET 0) AS probe
      WHERE beyond - reached > 1)
    SELECT max(reached) FROM halves)`;
}

/** One stream's events, by version. */
export function streamEventsSql(world: string, stream: string): string {
  return `events WHERE world::bigint = ${world} AND stream = ${stream}`;
}

/** A stream's version at a position. */
export function versionAt(world: string, stream: string, position: string): string {
  const own = streamEventsSql(world, stream);
  // A damaged stream may lack the very version, and its replay must come to that gap.
  const isReached = (version: string) =>
    `(SELECT position FROM ${own} AND version >= ${version} ORDER BY version LIMIT 1) <= ${position}`;
  return `coalesce((
    SELECT CASE WHEN latest.position <= ${position} THEN latest.version ELSE ${lastWhere('0', 'latest.version - 1', isReached)} END
    FROM (SELECT version, position FROM ${own} ORDER BY version DESC LIMIT 1) AS latest), 0)`;
}

/** How many searches one statement should make. Each takes about ten halvings. */
export function searchesAStatement(sql: Sql): number {
  return pageSize(sql, 2000, 10);
}
