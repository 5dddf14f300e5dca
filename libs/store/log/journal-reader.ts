import {
  ERASED,
  isRecord,
  WORLD_STREAM,
  type EventData,
  type JournalEntry,
  type Note,
  type Reading,
} from '@leyline/kernel';
import { validate as isUuid } from 'uuid';
import { inPages, pageSize, Parameters, searchReach, type Sql } from '../database/sql.js';
import { withChanges, type AbridgedResult } from './abridged-results.js';
import { unpacked, type ReadingsRow } from './journal-rows.js';
import type { CallersKey } from './records.js';
import { entriesPastTicks, ofWorldStream } from './ticks.js';

const IS_ABRIDGED = `json_typeof(result) = 'array'`;
// During a rolling upgrade, 0.1.0 goes on writing seeds into bodies.
const FIELDS = `command_id AS "commandId", caller, plays, key, name,
  CASE name WHEN 'RevealSeed' THEN (body::jsonb - 'nextSeed')::json ELSE body END AS body, result,
  first_position AS "firstPosition", position, time, rank, traced,
  CASE WHEN ${IS_ABRIDGED} THEN (
    SELECT data FROM events WHERE events.world = receipts.world
      AND events.position = first_position + (result ->> 0)::bigint) END AS repeated`;

const PAGE = 2000;
const READINGS_ROWS_A_PAGE = 200;

interface StoredEntry extends Omit<JournalEntry, 'result'> {
  readonly result: EventData | AbridgedResult;
  /** The data of the event that an abridged result repeats. */
  readonly repeated: unknown;
}

function inFull({ repeated, ...entry }: StoredEntry): JournalEntry {
  const { commandId, result } = entry;
  if (isRecord(result)) return { ...entry, result };
  if (!isRecord(repeated)) throw new Error(`The event that has the result of ${commandId} is damaged.`);
  return { ...entry, result: withChanges(repeated, result[1]) };
}

/** An entry's place in the order in which they were recorded. Commands without events share a position. */
export type JournalPlace = Pick<JournalEntry, 'position' | 'firstPosition' | 'commandId'>;

export interface JournalFilter {
  readonly names?: readonly string[];
  /** Only the commands that have, or once had, an event in it. */
  readonly stream?: string;
  /** Ticks that are left out cost nothing. */
  readonly ticks?: 'all' | 'none';
}

/** The place before every entry of a position. */
export function startOf(position: number): JournalPlace {
  return { position, firstPosition: -1, commandId: '00000000-0000-0000-0000-000000000000' };
}

/** Reads one world's journal. */
export class JournalReader {
  constructor(
    private readonly sql: Sql,
    private readonly world: number,
  ) {}

  entries(commandIds: readonly string[]): Promise<JournalEntry[]> {
    return this.withIds(commandIds, 'true');
  }

  /** Of some commands, those whose results are stored as their difference from an event. */
  abridged(commandIds: readonly string[]): Promise<JournalEntry[]> {
    return this.withIds([...new Set(commandIds)], IS_ABRIDGED);
  }

  private async read(text: string, values: readonly unknown[], use?: 'prepared'): Promise<JournalEntry[]> {
    return (await this.sql.rows<StoredEntry>(text, values, use)).map(inFull);
  }

  private withIds(commandIds: readonly string[], condition: string): Promise<JournalEntry[]> {
    return inPages(
      commandIds.filter((id) => isUuid(id)),
      pageSize(this.sql, commandIds.length),
      (page) =>
        this.read(
          `SELECT found.* FROM unnest($2::uuid[]) AS wanted, LATERAL (
         SELECT ${FIELDS} FROM receipts WHERE command_id = wanted AND world = $1 AND ${condition} LIMIT 1) AS found`,
          [this.world, page],
        ),
    );
  }

  /** Tokens stay behind when a history is copied, so up to `inherited` this also gives other callers' uses of each key. */
  withKeys(keys: readonly CallersKey[], inherited = 0): Promise<JournalEntry[]> {
    const parameters = new Parameters();
    const wanted = parameters.table('wanted', keys, {
      caller: ['text', ({ caller }) => caller],
      key: ['text', ({ key }) => key],
    });
    const uses = `SELECT ${FIELDS} FROM receipts WHERE world = ${parameters.add(this.world, 'integer')} AND key = wanted.key`;
    const copied =
      inherited > 0
        ? `UNION ALL ${uses} AND caller <> wanted.caller AND position <= ${parameters.add(inherited, 'bigint')}`
        : '';
    return this.read(
      `SELECT found.* FROM ${wanted}, LATERAL ((${uses} AND caller = wanted.caller LIMIT 1) ${copied}) AS found`,
      parameters.values,
      'prepared',
    );
  }

  /** In long work it takes as many statements as keep each short. */
  async after(
    start: JournalPlace,
    end: number,
    most: number,
    filter: JournalFilter = {},
  ): Promise<JournalEntry[]> {
    // A stream's commands are all gathered for each statement, so more statements would be no shorter.
    if (filter.stream !== undefined) return this.atOnce(start, end, most, filter);
    const reach = filter.names ? searchReach(this.sql) : Infinity;
    let entries: JournalEntry[] = [];
    for (let place = start; place.position <= end && entries.length < most;) {
      const [upTo, limit] = [
        Math.min(end, place.position + reach),
        pageSize(this.sql, most - entries.length),
      ];
      const page = await this.atOnce(place, upTo, limit, filter);
      entries = entries.concat(page);
      place = page[limit - 1] ?? startOf(upTo + 1);
    }
    return entries;
  }

  private atOnce(
    place: JournalPlace,
    upTo: number,
    limit: number,
    { names, stream, ticks = 'all' }: JournalFilter,
  ): Promise<JournalEntry[]> {
    const parameters = new Parameters();
    const world = parameters.add(this.world, 'integer');
    const start = parameters.add(place.position, 'bigint');
    let entries = `(SELECT * FROM receipts WHERE ${ticks === 'all' ? `world::bigint = ${world}` : entriesPastTicks(world)})`;
    if (stream !== undefined) {
      const events =
        ticks === 'none' && stream === WORLD_STREAM
          ? ofWorldStream(world, 'others')
          : `world::bigint = ${world} AND stream = ${parameters.add(stream, 'text')}`;
      entries = `(SELECT found.* FROM (
        SELECT DISTINCT unnest(ARRAY[command_id, (data -> 'retold' ->> 'commandId')::uuid]) AS id FROM events
        WHERE ${events}) AS wanted, LATERAL (
        SELECT * FROM receipts WHERE command_id = wanted.id AND world = ${world} LIMIT 1) AS found
        ${ticks === 'all' ? '' : `WHERE ${entriesPastTicks(world)}`})`;
    }
    return this.read(
      `SELECT ${FIELDS} FROM ${entries} AS receipts
       WHERE position BETWEEN ${start} AND ${parameters.add(upTo, 'bigint')} AND (position, first_position, command_id)
         > (${start}, ${parameters.add(place.firstPosition, 'bigint')}, ${parameters.add(place.commandId, 'uuid')})
         ${names ? `AND name = ANY (${parameters.add(names, 'text[]')})` : ''}
       ORDER BY position, first_position, command_id LIMIT ${parameters.add(limit, 'integer')}`,
      parameters.values,
    );
  }

  /** Any number of entries, a page at a time. */
  async *pages(from: number, upTo: number, filter?: JournalFilter): AsyncGenerator<JournalEntry[]> {
    const size = filter?.stream === undefined ? pageSize(this.sql, PAGE) : PAGE;
    for (let place: JournalPlace | undefined = startOf(from); place;) {
      const page: JournalEntry[] = await this.after(place, upTo, size, filter);
      if (page.length > 0) yield page;
      place = page[size - 1];
    }
  }

  /** Up to this position, the journal does not say what decisions read. An advance's timers lie past its entry. */
  async untracedUntil(head: number): Promise<number> {
    const [row] = await this.sql.rows<{ until: number }>(
      `SELECT greatest(last.position + 1, coalesce((
         SELECT first_position - 1 FROM receipts WHERE world::bigint = $1 AND position > last.position
         ORDER BY position LIMIT 1), $2)) AS until
       FROM (SELECT position FROM receipts WHERE world::numeric = $1 AND NOT traced
             ORDER BY position DESC LIMIT 1) AS last`,
      [this.world, head],
    );
    return row?.until ?? 0;
  }

  /** The position of the last event before its first entry, if it has one. */
  async startsAfter(): Promise<number | undefined> {
    const [first] = await this.sql.rows<{ after: number }>(
      'SELECT first_position - 1 AS after FROM receipts WHERE world::bigint = $1 ORDER BY position LIMIT 1',
      [this.world],
    );
    return first?.after;
  }

  /** The commands whose body has this `character`, of those whose readings were not kept. */
  untracedAbout(character: string): Promise<JournalEntry[]> {
    return this.read(
      `SELECT ${FIELDS} FROM receipts WHERE body ->> 'character' = $2 AND -world = -$1::integer AND NOT traced`,
      [this.world, character],
    );
  }

  /** Those from a position on whose results still have a warning in words. */
  rosterImports(from: number): Promise<JournalEntry[]> {
    // The name is written out, or the planner could not tell that the partial index applies.
    return this.read(
      `SELECT ${FIELDS} FROM receipts
       WHERE -world = -$1::integer AND name = 'ImportRoster' AND position >= $2
         AND (${IS_ABRIDGED} OR result -> 'warnings' -> 0 ->> 'message' <> $3)`,
      [this.world, from, ERASED],
    );
  }

  async notes(ranks: readonly string[], upTo: number): Promise<Note[]> {
    const rows = await inPages(ranks, pageSize(this.sql, ranks.length), (page) =>
      this.sql.rows<{ note: Note }>(
        `SELECT found.note FROM unnest($2::text[]) AS wanted, LATERAL (
         SELECT note, position FROM journal_notes WHERE rank = wanted AND world = $1 OFFSET 0) AS found
       WHERE position <= $3`,
        [this.world, page, upTo],
      ),
    );
    return rows.map(({ note }) => note);
  }

  /** Of the notes that came with their decisions, those whose events include one of the positions. */
  async notesCovering(positions: readonly number[]): Promise<Note[]> {
    const rows = await inPages(positions, pageSize(this.sql, positions.length), (page) =>
      this.sql.rows<{ note: Note }>(
        `SELECT DISTINCT ON (rank) note FROM unnest($2::bigint[]) AS wanted, LATERAL (
           SELECT rank, retcon, note FROM journal_notes WHERE world::bigint = $1 AND position >= wanted
           ORDER BY position LIMIT 1) AS next
         WHERE retcon = 0 AND (note ->> 'firstPosition')::bigint <= wanted`,
        [this.world, page],
      ),
    );
    const notes = new Map(rows.map(({ note }) => [note.rank, note]));
    return [...notes.values()].sort((a, b) => (a.rank < b.rank ? -1 : 1));
  }

  async readings(keys: readonly string[], fromTime: number): Promise<Reading[]> {
    const rows = await inPages(keys, pageSize(this.sql, keys.length, 2), (page) =>
      this.sql.rows<ReadingsRow>(
        `SELECT found.* FROM unnest($2::text[]) AS wanted, LATERAL (
         SELECT key, readers FROM journal_readings WHERE world = $1 AND key = wanted AND last_time >= $3
         OFFSET 0) AS found`,
        [this.world, page, fromTime],
      ),
    );
    return unpacked(rows).filter(({ time }) => time >= fromTime);
  }

  /** A page at a time, for an export. */
  async *allNotes(upTo: number): AsyncGenerator<Note[]> {
    type Row = { position: number; rank: string; retcon: number; note: Note };
    const size = pageSize(this.sql, PAGE);
    for (let last: Omit<Row, 'note'> | undefined = { position: 0, rank: '', retcon: 0 }; last;) {
      const rows: Row[] = await this.sql.rows(
        `SELECT position, rank, retcon, note FROM journal_notes
         WHERE world::bigint = $1 AND position BETWEEN $2 AND $5 AND (position, rank, retcon) > ($2, $3, $4)
         ORDER BY position, rank, retcon LIMIT $6`,
        [this.world, last.position, last.rank, last.retcon, upTo, size],
      );
      yield rows.map(({ note }) => note);
      last = rows[size - 1];
    }
  }

  /** A page at a time, for a copy. */
  async *allReadings(upTo: number): AsyncGenerator<Reading[]> {
    type Row = ReadingsRow & { lastTime: number; id: number };
    const size = pageSize(this.sql, READINGS_ROWS_A_PAGE, 10);
    for (let last: Omit<Row, 'readers'> | undefined = { key: '', lastTime: 0, id: 0 }; last;) {
      const rows: Row[] = await this.sql.rows(
        `SELECT key, readers, last_time AS "lastTime", id FROM journal_readings
         WHERE world = $1 AND (key, last_time, id) > ($2, $3, $4) ORDER BY key, last_time, id LIMIT $5`,
        [this.world, last.key, last.lastTime, last.id, size],
      );
      yield unpacked(rows).filter(({ position }) => position <= upTo);
      last = rows[size - 1];
    }
  }
}
