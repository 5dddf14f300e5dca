import { isDeepStrictEqual } from 'node:util';
import {
  idIn,
  kindIn,
  ownValue,
  Replay,
  RULES_STREAM,
  StateRestored,
  streamsRewrittenBy,
  type Entity,
  type Ruleset,
  type Snapshot,
  type WorldEvent,
  type WorldRules,
} from '@leyline/kernel';
import type { KnownWorld } from '@leyline/platform';
import {
  editionOf,
  Parameters,
  UNFLUSHED,
  type Columns,
  type Database,
  type Sql,
  type WorldLog,
} from '@leyline/store';
import { catalogueOf } from '../catalogue.js';
import type { Checkpoint } from '../checkpoints.js';
import { facetKey, facetsOf, type Facets } from '../facets.js';

/** A row of the read tables. It holds the state, from which the view is made at each read. */
interface ViewRow extends Snapshot {
  readonly state: Entity;
  readonly facets: Facets;
}

interface FacetRow {
  readonly facet: string;
  readonly value: string;
  readonly id: string;
}

const ROW_FIELDS = `kind || '/' || id AS stream, version, state, facets`;
const ROWS_A_PAGE = 500;

const STREAM_COLUMNS: Columns<{ readonly stream: string }> = {
  kind: ['text', ({ stream }) => kindIn(stream)],
  id: ['text', ({ stream }) => idIn(stream)],
};

const FACET_COLUMNS: Columns<FacetRow> = {
  facet: ['text', ({ facet }) => facet],
  value: ['text', ({ value }) => value],
  id: ['text', ({ id }) => id],
};

/**
 * Applies the events that follow a checkpoint, and moves it, all at once. Returns false, having
 * written nothing, if another projector got there first.
 */
export async function project(
  database: Pick<Database, 'rows' | 'transaction'>,
  { rules: history, log }: KnownWorld,
  checkpoint: Checkpoint,
  events: readonly WorldEvent[],
): Promise<boolean> {
  const { ruleset } = log;
  const position = events.at(-1)?.position ?? checkpoint.position;
  const amendment = events.findLast(({ stream }) => stream === RULES_STREAM);
  const reached = { ...checkpoint, position, edition: amendment ? editionOf(amendment) : checkpoint.edition };
  const rules = await history.of(reached.edition);
  const shown = events.filter(({ stream }) => ruleset.modelOf(stream).collection);
  const erased = events.flatMap(streamsRewrittenBy).filter((stream) => ruleset.modelOf(stream).collection);
  const streams = [...new Set([...shown.map(({ stream }) => stream), ...erased])];
  const before = await readRows(database, checkpoint, streams);
  const stale = [...new Set([...touchedByUndo(shown, before), ...erased])];
  const reloaded = stale.length > 0 ? await log.load(stale, position) : [];
  const snapshots = await applied(
    log,
    [...before.values(), ...reloaded.map(({ entry }) => entry)],
    shown,
    streams,
    position,
  );
  const listed = checkpoint.position === 0 ? catalogueOf(ruleset) : [];
  const after: ViewRow[] = [];
  for (const { stream, version, state } of [...listed, ...snapshots]) {
    if (state)
      after.push({ stream, version, state, facets: facetsOf(ruleset.modelOf(stream), state, rules) });
    await log.pause();
  }
  const move = (sql: Sql) => write(sql, ruleset, checkpoint, reached, before, after);
  if (!amendment) return move(database);
  return database.transaction(async (sql) => {
    const moved = await move(sql);
    if (moved) await remakeFacets(sql, rules, reached);
    return moved;
  });
}

/** The streams as the events leave them. */
async function applied(
  log: WorldLog,
  rows: readonly Snapshot[],
  events: readonly WorldEvent[],
  streams: readonly string[],
  position: number,
): Promise<Snapshot[]> {
  const replay = new Replay(log.ruleset, rows);
  for (const event of events) {
    try {
      replay.apply(event);
    } catch (cause) {
      // An erasure that lies ahead has rewritten the event, and not yet the row that it follows.
      if ((await log.events.erasuresAfter(position)).length > 0)
        return (await log.load(streams, position)).map(({ entry }) => entry);
      throw new Error(`${event.type} at position ${event.position} cannot be applied: ${String(cause)}`, {
        cause,
      });
    }
  }
  return streams.map((stream) => replay.snapshot(stream));
}

/** Any facet may read the rules, so every row is looked at, a page at a time. Only those that differ are written. */
async function remakeFacets(sql: Sql, rules: WorldRules<Ruleset>, checkpoint: Checkpoint): Promise<void> {
  const { ruleset } = rules;
  for (let last = '/'; ;) {
    const rows = await sql.rows<ViewRow>(
      `SELECT ${ROW_FIELDS} FROM views WHERE model = $1 AND (kind, id) > ($2, $3) ORDER BY kind, id LIMIT $4`,
      [checkpoint.id, kindIn(last), idIn(last), ROWS_A_PAGE],
    );
    const stale = new Map<string, ViewRow>();
    const fresh: ViewRow[] = [];
    for (const row of rows) {
      const facets = facetsOf(ruleset.modelOf(row.stream), row.state, rules);
      last = row.stream;
      if (isDeepStrictEqual(facets, row.facets)) continue;
      stale.set(row.stream, row);
      fresh.push({ ...row, facets });
    }
    if (fresh.length > 0) await write(sql, ruleset, checkpoint, checkpoint, stale, fresh);
    if (rows.length < ROWS_A_PAGE) return;
  }
}

/** These are loaded from the log: an undo needs a stream's past, and one of a creation leaves no row to go on from. */
function touchedByUndo(events: readonly WorldEvent[], rows: ReadonlyMap<string, ViewRow>): string[] {
  const begun = new Set<string>();
  const touched = new Set<string>();
  for (const { stream, version, type } of events) {
    if (version === 1) begun.add(stream);
    if (type === StateRestored.type || !(rows.has(stream) || begun.has(stream))) touched.add(stream);
  }
  return [...touched];
}

async function readRows(
  sql: Sql,
  { id }: Checkpoint,
  streams: readonly string[],
): Promise<Map<string, ViewRow>> {
  if (streams.length === 0) return new Map();
  const parameters = new Parameters();
  const wanted = parameters.table(
    'wanted',
    streams.map((stream) => ({ stream })),
    STREAM_COLUMNS,
  );
  const rows = await sql.rows<ViewRow>(
    `SELECT found.* FROM ${wanted}, LATERAL (
       SELECT ${ROW_FIELDS} FROM views
       WHERE model = ${parameters.add(id, 'integer')} AND kind = wanted.kind AND id = wanted.id LIMIT 1) AS found`,
    parameters.values,
    'prepared',
  );
  return new Map(rows.map((row) => [row.stream, row]));
}

function facetsOnlyIn(ruleset: Ruleset, row: ViewRow | undefined, other: ViewRow | undefined): FacetRow[] {
  if (!row) return [];
  const model = ruleset.modelOf(row.stream);
  return Object.entries(row.facets).flatMap(([name, values]) =>
    values
      .filter((value) => !(other && ownValue(other.facets, name)?.includes(value)))
      .map((value) => ({ facet: facetKey(model, name), value, id: row.state.id })),
  );
}

async function write(
  sql: Sql,
  ruleset: Ruleset,
  checkpoint: Checkpoint,
  { position, edition }: Checkpoint,
  before: ReadonlyMap<string, ViewRow>,
  after: readonly ViewRow[],
): Promise<boolean> {
  const parameters = new Parameters();
  const rows = parameters.table<ViewRow>('row', after, {
    ...STREAM_COLUMNS,
    version: ['bigint', ({ version }) => version],
    hidden: ['boolean', ({ stream, state }) => ruleset.modelOf(stream).isHidden(state)],
    state: ['json', ({ state }) => state],
    facets: ['json', ({ facets }) => facets],
  });
  const added = after.flatMap((row) => facetsOnlyIn(ruleset, row, before.get(row.stream)));
  const kept = new Map(after.map((row) => [row.stream, row]));
  const removed = [...before.values()].flatMap((row) => facetsOnlyIn(ruleset, row, kept.get(row.stream)));
  const gone = [...before.values()].filter(({ stream }) => !kept.has(stream));
  // What a crash takes from a read model goes with its checkpoint, and is projected again.
  const moved = await sql.rows(
    `WITH moved AS (
       UPDATE read_models SET position = ${parameters.add(position, 'bigint')}, edition = ${parameters.add(edition, 'text')}
       WHERE id = ${parameters.add(checkpoint.id, 'integer')} AND stage <> 'retired'
         AND position = ${parameters.add(checkpoint.position, 'bigint')}
       RETURNING id),
     new_views AS (
       INSERT INTO views (model, kind, id, version, hidden, state, facets)
       SELECT moved.id, kind, row.id, version, hidden, state, facets::jsonb FROM moved, ${rows}
       ON CONFLICT (model, kind, id) DO UPDATE
       SET version = excluded.version, hidden = excluded.hidden, state = excluded.state, facets = excluded.facets),
     old_views AS (
       DELETE FROM views WHERE ctid = ANY (ARRAY(
         SELECT (SELECT ctid FROM views WHERE (model, kind, id) = (moved.id, row.kind, row.id))
         FROM moved, ${parameters.table('row', gone, STREAM_COLUMNS)}))),
     new_facets AS (
       INSERT INTO facets (model, facet, value, id)
       SELECT moved.id, row.* FROM moved, ${parameters.table('row', added, FACET_COLUMNS)}),
     old_facets AS (
       DELETE FROM facets WHERE ctid = ANY (ARRAY(
         SELECT (SELECT ctid FROM facets WHERE (model, facet, value, id) = (moved.id, row.facet, row.value, row.id))
         FROM moved, ${parameters.table('row', removed, FACET_COLUMNS)})))
     SELECT id, ${UNFLUSHED} FROM moved`,
    parameters.values,
    'prepared',
  );
  return moved.length > 0;
}
