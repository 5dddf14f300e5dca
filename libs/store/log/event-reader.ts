import { setImmediate } from 'node:timers/promises';
import {
  Corrections,
  TextErased,
  type PositionRange,
  WORLD_STREAM,
  type RestorePoint,
  type Ruleset,
  type WorldEvent,
} from '@leyline/kernel';
import { inPages, pageSize, Parameters, searchReach, type Sql } from '../database/sql.js';
import { streamEventsSql, versionAt } from './bisection.js';
import { readStored, RECORDED_AT, type UnparsedEvent } from './unparsed-events.js';
import { ofWorldStream, pastTicks } from './ticks.js';

export interface EventRange {
  readonly after: number;
  readonly upTo?: number;
  readonly limit: number;
  readonly stream?: string;
  readonly types?: readonly string[];
  readonly commandId?: string;
  /** Ticks that are left out cost nothing. Of a long run, `last` keeps the last, which sums it up, and `ends` the first too. */
  readonly ticks?: 'all' | 'ends' | 'last' | 'none';
}

const FIELDS = `position, time, stream, version, type, schema_version AS "schemaVersion", data,
  command_id AS "commandId", actor, ${RECORDED_AT} AS "recordedAt", last`;

const PAGE = 2000;
/** An imported event may have 1 MiB, and a string 512. */
const STORED_PAGE = 500;
const [MOST_STREAMS, EVENTS_A_STREAM] = [1200, 8];
/** A run of no more ticks is read whole: a few Sundays of a schedule, or the heartbeats between two polls. */
const SHORT_RUN = 20;

/** Reads one world's events, in order and in the shape that their types have today. */
export class EventReader {
  constructor(
    private readonly sql: Sql,
    private readonly world: number,
    private readonly ruleset: Ruleset,
  ) {}

  /** In long work it takes as many statements as keep each short. */
  async read(range: EventRange): Promise<WorldEvent[]> {
    const { upTo: end = Infinity, stream, types, commandId } = range;
    const isSearch = stream === undefined && (types ?? commandId) !== undefined && end < Infinity;
    const reach = isSearch ? searchReach(this.sql) : Infinity;
    let events: WorldEvent[] = [];
    for (let { after } = range; after < end && events.length < range.limit;) {
      const [upTo, limit] = [Math.min(end, after + reach), pageSize(this.sql, range.limit - events.length)];
      const page = await this.readAtOnce({ ...range, after, upTo: upTo < end ? upTo : range.upTo, limit });
      events = events.concat(page);
      after = page[limit - 1]?.position ?? upTo;
    }
    return events;
  }

  private async readAtOnce({
    after,
    upTo,
    limit,
    stream,
    types,
    commandId,
    ticks = 'all',
  }: EventRange): Promise<WorldEvent[]> {
    const parameters = new Parameters();
    const world = parameters.add(this.world, 'integer');
    const start = parameters.addUnplanned(after, 'bigint');
    const end = upTo === undefined ? undefined : parameters.addUnplanned(upTo, 'bigint');
    const most = parameters.addUnplanned(limit, 'integer');
    const skipsTicks = ticks !== 'all' && (stream ?? WORLD_STREAM) === WORLD_STREAM;
    const conditions = [`position > ${start}`];
    if (end !== undefined) conditions.push(`position <= ${end}`);
    if (types !== undefined) conditions.push(`type = ANY (${parameters.add(types, 'text[]')})`);
    if (commandId !== undefined) conditions.push(`command_id = ${parameters.add(commandId, 'uuid')}`);
    const from = (source: string, order = 'position') =>
      `SELECT ${FIELDS} FROM events WHERE ${[source, ...conditions].join(' AND ')} ORDER BY ${order}`;

    let select: string;
    if (skipsTicks) select = from(stream === undefined ? pastTicks(world) : ofWorldStream(world, 'others'));
    else if (stream === undefined) select = from(`world = ${world}`);
    else {
      const name = parameters.add(stream, 'text');
      const last = end === undefined ? '' : `AND version <= ${versionAt(world, name, end)}`;
      select = from(
        `world::bigint = ${world} AND stream = ${name} AND version > ${versionAt(world, name, start)} ${last}`,
        'version',
      );
    }
    if (skipsTicks && ticks !== 'none') {
      const run = [
        ofWorldStream(world, 'ticks'),
        'position > opens',
        'position < closes',
        ...conditions,
      ].join(' AND ');
      const kept = (ticks === 'ends' ? ['ASC', 'DESC'] : ['DESC']).map(
        (order) => `(SELECT position FROM events WHERE ${run} ORDER BY position ${order}
          LIMIT CASE WHEN closes - opens - 1 > ${SHORT_RUN} THEN 1 ELSE ${SHORT_RUN} END)`,
      );
      select = `WITH others AS (${select} LIMIT ${most})
        SELECT * FROM others UNION ALL SELECT tick.* FROM (
          SELECT lag(position, 1, ${start}) OVER (ORDER BY position) AS opens, position AS closes
          FROM (SELECT position FROM others UNION ALL (
            SELECT position + 1 FROM events WHERE world = ${world} AND position <= ${end ?? Number.MAX_SAFE_INTEGER}
            ORDER BY position DESC LIMIT 1)) AS edges) AS gaps,
        LATERAL (${kept.join(' UNION ')}) AS kept (place),
        LATERAL (SELECT ${FIELDS} FROM events WHERE world = ${world} AND position = place LIMIT 1) AS tick
        WHERE closes > opens + 1 ORDER BY position`;
    }
    const events = await this.sql.rows<WorldEvent>(`${select} LIMIT ${most}`, parameters.values, 'prepared');
    return events.map((event) => this.ruleset.upcast(event));
  }

  /** Of each stream in turn, up to `limit` of the events that follow a version. */
  async following(versions: readonly RestorePoint[], upTo: number, limit: number): Promise<WorldEvent[]> {
    const events = await inPages(versions, pageSize(this.sql, versions.length, 20), (page) =>
      this.sql.rows<WorldEvent>(
        `SELECT found.* FROM unnest($2::text[], $3::bigint[]) AS wanted (name, after), LATERAL (
           SELECT ${FIELDS} FROM ${streamEventsSql('$1', 'name')} AND version > after ORDER BY version LIMIT $5) AS found
         WHERE position <= $4`,
        [this.world, page.map(({ stream }) => stream), page.map(({ version }) => version), upTo, limit],
      ),
    );
    return events.map((event) => this.ruleset.upcast(event));
  }

  /**
   * The commands of the first two ticks in each run that follows another event of a range. So they include every tick in
   * which something happened, and the next.
   */
  async leadingTicks(after: number, upTo: number): Promise<string[]> {
    const ticks = `FROM events WHERE ${ofWorldStream('$1', 'ticks')} AND position <= $3`;
    const found: string[] = [];
    for (let last: number | undefined = after; last !== undefined;) {
      const runs: { start: number; ids: string[] }[] = await this.sql.rows(
        `WITH RECURSIVE runs (start) AS (SELECT $2::bigint UNION ALL SELECT tick.position FROM runs,
           LATERAL (SELECT position FROM events WHERE ${pastTicks('$1::integer')} AND position > start ORDER BY position LIMIT 1) AS other,
           LATERAL (SELECT position ${ticks} AND position > other.position ORDER BY position LIMIT 1) AS tick)
         SELECT start, to_json(ARRAY(SELECT command_id ${ticks} AND position BETWEEN start AND start + 1)) AS ids
         FROM runs WHERE start > $2 LIMIT ${PAGE}`,
        [this.world, last, upTo],
      );
      found.push(...runs.flatMap(({ ids }) => ids));
      last = runs[PAGE - 1]?.start;
    }
    return found;
  }

  /** The position after which there are so many events up to `head`, ticks not counted, or 0 if there are no more. */
  async positionBehind(head: number, count: number): Promise<number> {
    if (head <= count) return 0;
    const [row] = await this.sql.rows<{ position: number }>(
      `SELECT position FROM events WHERE ${pastTicks('$1::integer')} AND position <= $2 ORDER BY position DESC OFFSET $3 LIMIT 1`,
      [this.world, head, count],
    );
    return row?.position ?? 0;
  }

  async within(spans: readonly PositionRange[]): Promise<WorldEvent[]> {
    const events = await this.sql.rows<WorldEvent>(
      `SELECT found.* FROM unnest($2::bigint[], $3::bigint[]) AS wanted (first, ending), LATERAL (
         SELECT ${FIELDS} FROM events WHERE world = $1 AND position BETWEEN first AND ending OFFSET 0) AS found`,
      [this.world, spans.map(({ firstPosition }) => firstPosition), spans.map(({ position }) => position)],
    );
    return events.map((event) => this.ruleset.upcast(event));
  }

  /** The TextErased events after a position. Whatever was read before one of them may be out of date. */
  erasuresAfter(position: number): Promise<WorldEvent[]> {
    return this.read({
      after: position,
      stream: WORLD_STREAM,
      ticks: 'none',
      types: [TextErased.type],
      limit: PAGE,
    });
  }

  /** By position, exactly as they are stored. */
  async at(positions: readonly number[]): Promise<Map<number, WorldEvent>> {
    const events = await inPages([...new Set(positions)], pageSize(this.sql, positions.length), (page) =>
      this.sql.rows<WorldEvent>(
        `SELECT found.* FROM unnest($2::bigint[]) AS wanted, LATERAL (
         SELECT ${FIELDS} FROM events WHERE world = $1 AND position = wanted LIMIT 1) AS found`,
        [this.world, page],
      ),
    );
    return new Map(events.map((event) => [event.position, event]));
  }

  async corrections(upTo = Number.MAX_SAFE_INTEGER, after = 0): Promise<Corrections> {
    // The types are written out, or the planner could not tell that the partial index applies.
    const events = await this.sql.rows<WorldEvent>(
      `SELECT ${FIELDS} FROM events
       WHERE world::numeric = $1 AND type IN ('CommandUndone', 'PastCorrected') AND position <= $2 AND position > $3
       ORDER BY position`,
      [this.world, upTo, after],
      'prepared',
    );
    return new Corrections(events.map((event) => this.ruleset.upcast(event)));
  }

  /** The events up to a position, a page at a time. The database reads the next while one is worked on. */
  async *stored(upTo: number): AsyncGenerator<UnparsedEvent[]> {
    const read = (after: number) =>
      readStored(this.sql, this.world, after, upTo, pageSize(this.sql, STORED_PAGE));
    for (let page = await read(0), last; (last = page.at(-1));) {
      const next = read(last.position);
      next.catch(() => undefined);
      // It is sent only once this thread has nothing else to do.
      await setImmediate();
      yield page;
      page = await next;
    }
  }

  /** The position of the event that ends the command, or the timer, which the one at `position` is part of. */
  async endOfCommand(position: number): Promise<number> {
    const [end] = await this.sql.rows<{ position: number }>(
      'SELECT position FROM events WHERE world = $1 AND position >= $2 AND last ORDER BY position LIMIT 1',
      [this.world, position],
    );
    return end?.position ?? position;
  }

  /**
   * Of some streams' events in a range, the first that may begin an aggregate, tell it anew or restore it, or that are
   * of some types. Only such an event can change whether it is known.
   */
  async turningPoints(
    streams: readonly string[],
    { after, upTo, limit, types }: Required<Pick<EventRange, 'after' | 'upTo' | 'limit' | 'types'>>,
  ): Promise<WorldEvent[]> {
    const events = await this.sql.rows<WorldEvent>(
      `SELECT found.* FROM unnest($2::text[]) AS name, LATERAL (
         SELECT ${FIELDS} FROM (
           SELECT *, lag(type, 1, 'StateRestored') OVER (ORDER BY version) AS previous FROM ${streamEventsSql('$1', 'name')}
             AND version >= ${versionAt('$1', 'name', '$3')} AND version <= ${versionAt('$1', 'name', '$4')}) AS own
         WHERE position > $3 AND ('StateRestored' IN (type, previous) OR type = ANY ($6) OR data -> 'retold' IS NOT NULL)
         ORDER BY version LIMIT $5) AS found
       ORDER BY position LIMIT $5`,
      [this.world, streams, after, upTo, limit, types],
      'prepared',
    );
    return events.map((event) => this.ruleset.upcast(event));
  }

  /** Of some streams, those that have an event after a position. */
  async changedAfter(streams: readonly string[], position: number): Promise<string[]> {
    const rows = await this.sql.rows<{ name: string }>(
      `SELECT name FROM unnest($2::text[]) AS name WHERE $3 < (
         SELECT position FROM events WHERE world::bigint = $1 AND stream = name ORDER BY version DESC LIMIT 1)`,
      [this.world, streams, position],
    );
    return rows.map(({ name }) => name);
  }

  /** Where and when a stream last changed, by a position. */
  async latestOf(
    stream: string,
    upTo: number,
  ): Promise<Pick<WorldEvent, 'position' | 'version' | 'recordedAt'> | undefined> {
    const [latest] = await this.sql.rows<Pick<WorldEvent, 'position' | 'version' | 'recordedAt'>>(
      `SELECT position, version, ${RECORDED_AT} AS "recordedAt" FROM ${streamEventsSql('$1', '$2')} AND version = ${versionAt('$1', '$2', '$3')}`,
      [this.world, stream, upTo],
      'prepared',
    );
    return latest;
  }

  async timeAt(position: number): Promise<number> {
    const [event] = await this.sql.rows<{ time: number }>(
      'SELECT time FROM events WHERE world = $1 AND position = $2',
      [this.world, position],
    );
    return event?.time ?? 0;
  }

  /** Any number of events, a page at a time. */
  async *pages(
    range: Omit<EventRange, 'limit'>,
    size = pageSize(this.sql, PAGE),
  ): AsyncGenerator<WorldEvent[]> {
    for (let { after } = range; after < (range.upTo ?? Infinity);) {
      const page = await this.read({ ...range, after, limit: size });
      const last = page.at(-1);
      if (!last) return;
      yield page;
      if (page.length < size) return;
      after = last.position;
    }
  }

  /**
   * The next events, past long runs of ticks and ending where a command ends: about a page, or one command however long.
   * Where the same streams keep coming round it is a few pages, since a reader pays for each stream once. `onPage` hears
   * of each page but the last.
   */
  async wholeCommands(after: number, onPage?: () => void): Promise<WorldEvent[]> {
    const events: WorldEvent[] = [];
    const streams = new Set<string>();
    for await (const page of this.pages({ after, ticks: 'last' })) {
      events.push(...page);
      for (const { stream } of page) streams.add(stream);
      const isEnough = streams.size > MOST_STREAMS || events.length >= EVENTS_A_STREAM * streams.size;
      if (isEnough && page.some(({ last }) => last)) break;
      onPage?.();
    }
    return events.slice(0, events.findLastIndex(({ last }) => last) + 1);
  }
}
