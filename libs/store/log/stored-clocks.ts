import {
  endOfTime,
  PAUSED,
  presentTime,
  type Calendar,
  type Clock,
  type ClockReading,
  type Head,
  type Outage,
} from '@leyline/kernel';
import { awaitingClock, NOW } from '../clocks/real-time.js';
import { unplanned, type Sql } from '../database/sql.js';
import type { StoredHead } from './records.js';
import { ofWorldStream } from './ticks.js';

/** A world's head and clock, as of one moment. */
export interface StoredClock extends ClockReading, StoredHead {
  readonly key: number;
  readonly id: string;
  readonly ruleset: string;
  readonly advancing: { readonly job: string; readonly to: number } | null;
  /** The game time since which it has moved only by itself. */
  readonly runningSince: number;
}

interface Row extends Omit<StoredClock, 'clock' | 'lastSecond' | 'outages' | 'isAdvancing'> {
  readonly clock: Clock | null;
  readonly calendar: Calendar;
  readonly outages: readonly Outage[] | null;
  readonly askedForTick: boolean;
}

/** Release 0.1.0 stored this as the `tick` of every clock that was given none. Only the journal says which those are. */
const FORMER_DEFAULT_TICK = 5;
/** Each takes a place in the server's table of locks. */
const WORLDS_A_READ = 100;

const latest = (field: string, which: 'ticks' | 'others', after: string) =>
  `(SELECT ${field} FROM events WHERE ${ofWorldStream('key', which)} AND position > ${after} ORDER BY position DESC LIMIT 1)`;

// To a world that was imported, all the time before that was downtime, and this database's own was none.
// The outages of a ruleset that has its own take in those of the server.
const OUTAGES = `
  SELECT json_agg(json_build_object('from', began, 'to', ended) ORDER BY ended) FROM (
    SELECT 0 AS began, least(arrived, now) AS ended
    UNION ALL SELECT greatest(began, arrived), least(ended, now) FROM (
      SELECT began, ended FROM outages WHERE own_seen IS NULL
      UNION ALL SELECT began, ended FROM ruleset_outages WHERE ruleset = settings ->> 'ruleset') AS past
    WHERE ended > floor(kept)::bigint
    UNION ALL SELECT greatest(coalesce(own_seen, seen), arrived), now) AS gaps
  WHERE ended > kept AND (ended - began) * (clock ->> 'rate')::float8 > (clock ->> 'catchUp')::float8 * 1000`;

const CLOCKS = `
  WITH real AS MATERIALIZED (SELECT seen, coalesce($2::bigint, ${NOW}) AS now FROM uptime)
  SELECT key, id, settings ->> 'ruleset' AS ruleset, settings -> 'calendar' AS calendar, position, time, revision,
    index_version AS "indexVersion", now, clock, coalesce(kept, 0) AS "keptUntil", (${OUTAGES}) AS outages,
    (SELECT due FROM timers WHERE world = key AND due >= time ORDER BY due LIMIT 1) AS due,
    (SELECT json_build_object('job', id, 'to', job -> 'to') FROM jobs WHERE world = key AND running) AS advancing,
    CASE clock ->> 'mode' WHEN 'running' THEN ${latest('time', 'others', '0')} ELSE time END AS "runningSince",
    (SELECT body ->> 'tick' FROM receipts WHERE command_id = set_by AND world = head.key LIMIT 1) IS NOT NULL AS "askedForTick",
    CASE WHEN $3 AND clock ->> 'mode' <> 'paused' THEN ${awaitingClock('key')} END
  FROM real, unnest(${unplanned('$1', 'integer[]')}) AS wanted, LATERAL (
    SELECT key, id, settings, position, time, revision, index_version,
      (SELECT seen FROM ruleset_uptime WHERE ruleset = settings ->> 'ruleset') AS own_seen,
      CASE inherited WHEN 0 THEN 0 ELSE (extract(epoch FROM staged_at) * 1000)::bigint END AS arrived
    FROM worlds JOIN heads ON heads.world = key WHERE key = wanted LIMIT 1) AS head
  LEFT JOIN LATERAL (
    SELECT data -> 'clock' AS clock, command_id AS set_by, greatest(
      (data ->> 'keptUntil')::float8, ${latest(`(data ->> 'keptUntil')::float8`, 'ticks', 'setting.position')}) AS kept
    FROM events AS setting WHERE world::float8 = key AND type IN ('ClockSet', 'WorldForked')
    ORDER BY position DESC LIMIT 1) AS setting ON true`;

function asChosen(clock: Clock, askedForTick: boolean): Clock {
  if (clock.mode !== 'running' || clock.tick !== FORMER_DEFAULT_TICK || askedForTick) return clock;
  const { tick, ...quiet } = clock;
  return quiet;
}

async function read(
  sql: Sql,
  keys: readonly number[],
  now: number | null,
  waits: boolean,
): Promise<StoredClock[]> {
  const rows = await sql.rows<Row>(CLOCKS, [keys, now, waits], 'prepared');
  return rows.map(({ clock, calendar, outages, askedForTick, ...row }) => ({
    ...row,
    clock: asChosen(clock ?? PAUSED, askedForTick),
    lastSecond: endOfTime(calendar),
    outages: outages ?? [],
    isAdvancing: row.advancing !== null,
  }));
}

/** For whoever commits on them, or shows no time. It gives none for a world that is gone. */
export function storedClocks(sql: Sql, keys: readonly number[]): Promise<StoredClock[]> {
  return read(sql, keys, null, false);
}

/** For showing: no later reading gives an earlier time, short of an undo or a retcon. */
export async function settledClocks(sql: Sql, keys: readonly number[]): Promise<StoredClock[]> {
  const settled: StoredClock[] = [];
  for (let start = 0; start < keys.length; start += WORLDS_A_READ) {
    const some = keys.slice(start, start + WORLDS_A_READ);
    const first = await read(sql, some, null, true);
    const moving = first.find(({ clock }) => clock.mode !== 'paused');
    settled.push(...(moving ? await read(sql, some, moving.now, false) : first));
  }
  return settled;
}

/** Where a world's log ends, and the time that it is by now. */
export function presentOf(clock: StoredClock): Head {
  return { position: clock.position, time: presentTime(clock) };
}
