import { RULES_STREAM, type Head, type WorldSettings } from '@leyline/kernel';
import { unplanned, type Sql } from './database/sql.js';

/** Which world an id means now, and all that can change of its row. */
export interface WorldHandle {
  /** Stands for the world in every other table. Unlike its id, it never passes to a later world. */
  readonly key: number;
  readonly id: string;
  /** Null unless it has been renamed. */
  readonly name: string | null;
}

export interface WorldRow extends WorldHandle {
  /** Those that it was created with, under its present name. Amendments are in its log. */
  readonly settings: WorldSettings;
  /** The events up to this position were copied by a fork or an import. */
  readonly inherited: number;
  /** 0, unless it has the id of a deleted world: then the epoch in which it began. */
  readonly incarnation: number;
}

const FIELDS = 'key, id, name, settings, inherited, incarnation';
const WORLDS = 'worlds JOIN heads ON heads.world = key';

function named<Row extends WorldRow>(row: Row): Row {
  return row.name === null ? row : { ...row, settings: { ...row.settings, name: row.name } };
}

/** Adds a world with an empty log, and returns its key, or undefined if the id is taken. */
export async function insertWorld(
  sql: Sql,
  id: string,
  settings: WorldSettings,
  indexVersion: number | null,
): Promise<number | undefined> {
  const [head] = await sql.rows<{ world: number }>(
    `WITH world AS (
       INSERT INTO worlds (id, settings) VALUES ($1, $2::text::json) ON CONFLICT (id) DO NOTHING RETURNING key)
     INSERT INTO heads (world, index_version) SELECT key, $3::integer FROM world RETURNING world`,
    [id, JSON.stringify(settings), indexVersion],
  );
  return head?.world;
}

export async function findWorld(sql: Sql, id: string): Promise<WorldRow | undefined> {
  const [row] = await sql.rows<WorldRow>(`SELECT ${FIELDS} FROM ${WORLDS} WHERE id = $1`, [id]);
  return row && named(row);
}

export function findHandles(sql: Sql, ids: readonly string[]): Promise<WorldHandle[]> {
  return sql.rows(
    `SELECT key, id, name FROM worlds WHERE id = ANY (${unplanned('$1', 'text[]')})`,
    [ids],
    'prepared',
  );
}

type ListedWorld = WorldRow & Head & { readonly isAmended: boolean };

/** Worlds in order of id, with their heads: all of them, or `only` one. */
export async function listWorlds(
  sql: Sql,
  { after = '', limit, only }: { after?: string; limit: number; only?: string },
): Promise<ListedWorld[]> {
  const rows = await sql.rows<ListedWorld>(
    `SELECT ${FIELDS}, position, time,
       (SELECT true FROM events WHERE world::bigint = key AND stream = $4 LIMIT 1) IS NOT NULL AS "isAmended"
     FROM ${WORLDS} WHERE id > $1 AND ($3::text IS NULL OR id = $3) ORDER BY id LIMIT $2`,
    [after, limit, only ?? null, RULES_STREAM],
  );
  return rows.map(named);
}

export function countWorldsByRuleset(sql: Sql): Promise<{ ruleset: string; worlds: number }[]> {
  return sql.rows(
    `SELECT settings ->> 'ruleset' AS ruleset, count(*)::integer AS worlds
     FROM worlds JOIN heads ON heads.world = key WHERE id IS NOT NULL GROUP BY 1`,
  );
}

/** A condition that the world with a key plays one of a list of rulesets. */
export function playsOneOf(key: string, rulesets: string): string {
  return `EXISTS (SELECT FROM worlds WHERE worlds.key = ${key} AND settings ->> 'ruleset' = ANY (${rulesets}))`;
}
