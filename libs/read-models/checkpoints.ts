import { WorldGone, type Database, type Edition, type Sql } from '@leyline/store';

/** One copy of a world's read tables. Reads use the `live` one; a rebuild fills a `building` one beside it. */
export interface Checkpoint {
  readonly id: number;
  readonly stage: 'building' | 'live';
  readonly stateVersion: number;
  readonly position: number;
  /** Of the rules in force at that position, by which its facets were made and its views are. */
  readonly edition: Edition;
  /** Why it has stopped, if it has. */
  readonly parked: string | null;
}

export interface WorldCheckpoints {
  readonly world: string;
  readonly ruleset: string;
  readonly head: number;
  readonly checkpoints: readonly Checkpoint[];
}

const CHECKPOINTS = `coalesce((
  SELECT json_agg(json_build_object('id', id, 'stage', stage, 'stateVersion', state_version,
    'position', position, 'edition', edition, 'parked', parked))
  FROM read_models WHERE world = key AND stage <> 'retired'), '[]') AS checkpoints`;

const WORLDS = `SELECT worlds.id AS world, settings ->> 'ruleset' AS ruleset, heads.position AS head, ${CHECKPOINTS}
  FROM worlds JOIN heads ON heads.world = key`;

export async function checkpointsOf(sql: Sql, world: number): Promise<WorldCheckpoints> {
  const [row] = await sql.rows<WorldCheckpoints>(`${WORLDS} WHERE key = $1`, [world], 'prepared');
  if (!row) throw new WorldGone();
  return row;
}

export function listCheckpoints(
  sql: Sql,
  { after, limit, parked }: { after: string; limit: number; parked?: boolean },
): Promise<WorldCheckpoints[]> {
  return sql.rows(
    `${WORLDS} WHERE worlds.id > $1
       AND ($3::boolean IS NULL OR $3 = (key IN (
         SELECT world FROM read_models WHERE parked IS NOT NULL AND stage <> 'retired')))
     ORDER BY worlds.id LIMIT $2`,
    [after, limit, parked ?? null],
  );
}

export interface Backlog {
  readonly world: string;
  /** Of the live read model. */
  readonly position: number;
  /** It needs more than the events that delivery brings. */
  readonly needsBuilding: boolean;
}

/** The worlds that the projector has work in. `versions` gives today's state version of each ruleset that it has. */
export function backlog(sql: Sql, versions: Readonly<Record<string, number>>): Promise<Backlog[]> {
  return sql.rows(
    `SELECT world, position, "needsBuilding" FROM (
       SELECT worlds.id AS world, coalesce(live.position, 0) AS position,
         heads.position > coalesce(live.position, 0) AND live.parked IS NULL AS behind,
         CASE WHEN building.id IS NOT NULL THEN building.parked IS NULL
           ELSE coalesce(live.state_version < ($1::text::json ->> (settings ->> 'ruleset'))::integer, false)
         END AS "needsBuilding"
       FROM worlds JOIN heads ON heads.world = key
       LEFT JOIN read_models AS live ON live.world = key AND live.stage = 'live'
       LEFT JOIN read_models AS building ON building.world = key AND building.stage = 'building'
       WHERE $1::text::json ->> (settings ->> 'ruleset') IS NOT NULL) AS each
     WHERE behind OR "needsBuilding"`,
    [JSON.stringify(versions)],
  );
}

/** Does nothing if the world has a read model at that stage. */
export async function beginReadModel(
  sql: Sql,
  world: number,
  stage: Checkpoint['stage'],
  stateVersion: number,
): Promise<void> {
  await sql.rows(
    `INSERT INTO read_models (world, stage, state_version) VALUES ($1, $2, $3)
     ON CONFLICT (world, stage) WHERE stage <> 'retired' DO NOTHING`,
    [world, stage, stateVersion],
  );
}

export async function retire(sql: Sql, { id }: Checkpoint): Promise<void> {
  await sql.rows(`UPDATE read_models SET stage = 'retired' WHERE id = $1 AND stage = 'building'`, [id]);
}

/** Puts a rebuilt read model in the live one's place, unless that would take readers back in time. */
export function goLive(database: Database, world: number, built: Checkpoint): Promise<boolean> {
  return database.transaction(async (sql) => {
    const rows = await sql.rows<Pick<Checkpoint, 'id' | 'stage' | 'position'>>(
      `SELECT id, stage, position FROM read_models WHERE world = $1 AND stage <> 'retired' ORDER BY id FOR UPDATE`,
      [world],
    );
    const live = rows.find(({ stage }) => stage === 'live');
    const building = rows.find(({ id, stage }) => id === built.id && stage === 'building');
    if (!building || (live && live.position > building.position)) return false;
    await sql.rows(`UPDATE read_models SET stage = 'retired' WHERE world = $1 AND stage = 'live'`, [world]);
    await sql.rows(`UPDATE read_models SET stage = 'live' WHERE id = $1`, [built.id]);
    return true;
  });
}

export async function park(sql: Sql, { id, position }: Checkpoint, reason: string): Promise<void> {
  await sql.rows('UPDATE read_models SET parked = $3 WHERE id = $1 AND position = $2', [
    id,
    position,
    reason,
  ]);
}

export async function unpark(sql: Sql, world: number): Promise<void> {
  await sql.rows(`UPDATE read_models SET parked = NULL WHERE world = $1 AND stage <> 'retired'`, [world]);
}

const ROWS_A_SWEEP = 10_000;

/** Deletes some rows of a retired read model. Returns whether there was one. */
export async function sweepRetired(sql: Sql): Promise<boolean> {
  const [retired] = await sql.rows<{ id: number }>(
    `SELECT id FROM read_models WHERE stage = 'retired' LIMIT 1`,
  );
  if (!retired) return false;
  const some = (table: string) =>
    `DELETE FROM ${table} WHERE ctid = ANY (ARRAY(SELECT ctid FROM ${table} WHERE model = $1 LIMIT $2)) RETURNING 1`;
  await sql.rows(
    `WITH old_views AS (${some('views')}), old_facets AS (${some('facets')})
     DELETE FROM read_models WHERE id = $1
       AND NOT EXISTS (SELECT FROM views WHERE model = $1) AND NOT EXISTS (SELECT FROM facets WHERE model = $1)`,
    [retired.id, ROWS_A_SWEEP],
  );
  return true;
}

export async function projectionTotals(sql: Sql): Promise<{ lag: number; parked: number }> {
  const [totals] = await sql.rows<{ lag: number; parked: number }>(
    `SELECT coalesce(sum(heads.position - coalesce(live.position, 0)), 0)::bigint AS lag,
       (SELECT count(DISTINCT world) FROM read_models WHERE parked IS NOT NULL AND stage <> 'retired') AS parked
     FROM heads LEFT JOIN read_models AS live ON live.world = heads.world AND live.stage = 'live'`,
  );
  return totals ?? { lag: 0, parked: 0 };
}
