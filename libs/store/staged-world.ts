import { randomUUID } from 'node:crypto';
import {
  tickEntry,
  TimeAdvanced,
  WORLD_STREAM,
  type NewEvent,
  type Head,
  type Journal,
  type Ruleset,
  type WorldSettings,
} from '@leyline/kernel';
import type { Database } from './database/database.js';
import { inPages, isUniqueViolation, pageSize, Parameters, type Columns, type Sql } from './database/sql.js';
import { beginIncarnation, nextWorldVersion, originNow } from './deleted-worlds.js';
import {
  EVENT_COLUMNS,
  eventRow,
  SEED_COLUMNS,
  SNAPSHOT_COLUMNS,
  snapshotRows,
  type EventRow,
  TAG_COLUMNS,
  TIMER_COLUMNS,
} from './log/columns.js';
import { ENTRY_COLUMNS, entryRow, NOTE_COLUMNS, packed, READINGS_COLUMNS } from './log/journal-rows.js';
import type { StoredSeed } from './log/records.js';
import { indexRows } from './log/reindex.js';
import { isSnapshotDue } from './log/snapshots.js';
import { WorldLog } from './log/world-log.js';
import { emptyWorld, WORLD_TABLES } from './world-tables.js';

const ROWS_A_STATEMENT = 10_000;
/** A row that is written takes as long as so many that are read. */
const WRITING = 3;
const TOUCH_EVERY_MS = 10_000;
/** No id starts so. */
const STAGED = '#';
const ABANDONED_AFTER = '1 hour';

async function remove(sql: Sql, key: number): Promise<void> {
  for (const steps = emptyWorld(sql, key); !(await steps.next()).done;);
  await sql.rows('DELETE FROM worlds WHERE key = $1', [key]);
}

/** `ON CONFLICT` would look each row up in each unique index before it wrote it. */
async function unlessRepeated(insert: () => Promise<void>): Promise<boolean> {
  try {
    await insert();
    return true;
  } catch (error) {
    if (isUniqueViolation(error)) return false;
    throw error;
  }
}

/**
 * A world whose history is being copied in. It has no head and no id until it is published, so nothing
 * sees it half made, and yet no transaction stays open for as long as an upload takes.
 */
export class StagedWorld {
  readonly log: WorldLog;
  private touchedAt = 0;

  /** For one that has been begun. */
  constructor(
    private readonly database: Database,
    private readonly key: number,
    ruleset: Ruleset,
  ) {
    this.log = new WorldLog(database, key, ruleset);
  }

  /** Also clears away any that a crash left behind. */
  static async begin(database: Database, settings: WorldSettings, ruleset: Ruleset): Promise<StagedWorld> {
    const abandoned = await database.rows<{ key: number }>(
      `SELECT key FROM worlds WHERE starts_with(id, $1) AND staged_at < now() - $2::interval`,
      [STAGED, ABANDONED_AFTER],
    );
    for (const { key } of abandoned) await remove(database, key);
    const [row] = await database.rows<{ key: number }>(
      'INSERT INTO worlds (id, settings) VALUES ($1, $2::text::json) RETURNING key',
      [STAGED + randomUUID(), JSON.stringify(settings)],
    );
    if (!row) throw new Error('The world was not inserted.');
    return new StagedWorld(database, row.key, ruleset);
  }

  /** Returns false if one of them repeats a version of its stream. */
  async add(events: readonly EventRow[]): Promise<boolean> {
    await this.touch();
    return unlessRepeated(() => this.insert(this.database, 'events', events, EVENT_COLUMNS));
  }

  /** Returns false if it repeats a command, a key or a note. */
  async addJournal({ entries = [], notes = [], readings = [] }: Partial<Journal>): Promise<boolean> {
    await this.touch();
    const { database } = this;
    await this.insert(database, 'journal_readings', packed(readings), READINGS_COLUMNS);
    const rows = entries.map((entry) => entryRow(entry));
    return unlessRepeated(async () => {
      await this.insert(database, 'receipts', rows, ENTRY_COLUMNS);
      await this.insert(database, 'journal_notes', notes, NOTE_COLUMNS);
    });
  }

  /** Another world's log and journal, up to a position. */
  async copy(parent: WorldLog, upTo: number): Promise<void> {
    const copies = (
      [
        ['events', EVENT_COLUMNS],
        ['receipts', ENTRY_COLUMNS],
        ['journal_notes', NOTE_COLUMNS],
      ] as const
    ).map(([table, columns]) => {
      const names = Object.keys(columns).join(', ');
      return `new_${table} AS (INSERT INTO ${table} (world, ${names}) SELECT $1, ${names} FROM ${table}
        WHERE ${WORLD_TABLES[table].owner} = $2::integer AND position > $3 AND position <= $4)`;
    });
    const size = pageSize(this.database, ROWS_A_STATEMENT, WRITING);
    for (let after = 0; after < upTo; after += size) {
      await this.touch();
      await this.database.rows(`WITH ${copies.join(', ')} SELECT`, [
        this.key,
        parent.world,
        after,
        Math.min(upTo, after + size),
      ]);
    }
    for await (const readings of parent.journal.allReadings(upTo)) await this.addJournal({ readings });
  }

  /** Adds an event of the world's own after the history, which ends at `head`. */
  async announce(fact: NewEvent, { position, time }: Head, origin = originNow()): Promise<Head> {
    const head = { position: position + 1, time };
    const version = await nextWorldVersion(this.database, this.key);
    await this.add([eventRow({ ...head, stream: WORLD_STREAM, version, ...fact, ...origin, last: true })]);
    return head;
  }

  /** Adds a tick after the history, for the time that a running clock had passed since with nothing due. */
  async passIdleTime({ position, time: from }: Head, to: number, keptUntil: number): Promise<Head> {
    const origin = originNow();
    const head = await this.announce(TimeAdvanced({ from, to, keptUntil }), { position, time: to }, origin);
    const tick = { from, to, keeps: { from: keptUntil, to: keptUntil } };
    await this.addJournal({ entries: [tickEntry(origin.commandId, tick, position, head)] });
    return head;
  }

  /** Replays every stream, for its timers, tags and latest snapshot. Throws if one cannot be replayed. */
  async index({ position, time }: Head): Promise<void> {
    const { database, log } = this;
    for await (const streams of log.streams()) {
      await this.touch();
      const { entries } = await log.asOf(position).audit(streams, time);
      const { timers, tagsAdded } = indexRows(entries, time);
      const long = entries.filter((entry) => isSnapshotDue(0, entry));
      await this.insert(database, 'timers', timers, TIMER_COLUMNS);
      await this.insert(database, 'tags', tagsAdded, TAG_COLUMNS);
      await this.insert(
        database,
        'stream_snapshots',
        snapshotRows(long, log.ruleset.stateVersion),
        SNAPSHOT_COLUMNS,
      );
    }
  }

  /** Returns what `alongside` does, whose writes are committed with it, or undefined if the id is taken. */
  publish<T>(
    id: string,
    head: Head,
    seeds: readonly StoredSeed[],
    inherited: number,
    alongside: (sql: Sql, incarnation: number) => Promise<T>,
  ): Promise<T | undefined> {
    return this.database.transaction(async (sql) => {
      // Until this commits, it keeps the id from any other world.
      const claimed = await sql.rows(
        `INSERT INTO worlds (id, settings) VALUES ($1, 'null') ON CONFLICT (id) DO NOTHING RETURNING key`,
        [id],
      );
      if (claimed.length === 0) return undefined;
      await sql.rows('DELETE FROM worlds WHERE id = $1', [id]);
      await sql.rows('UPDATE worlds SET id = $2, inherited = $3 WHERE key = $1', [this.key, id, inherited]);
      await sql.rows(
        'INSERT INTO heads (world, position, time, index_version, alarm_at) VALUES ($1, $2, $3, $4, 0)',
        [this.key, head.position, head.time, this.log.ruleset.stateVersion],
      );
      const incarnation = await beginIncarnation(sql, this.key);
      const own = seeds.map((seed) => ({ ...seed, epoch: Math.max(seed.epoch, incarnation) }));
      await this.insert(sql, 'seeds', own, SEED_COLUMNS);
      return alongside(sql, incarnation);
    });
  }

  /** Does nothing to one that was published, even if the reply to that commit was lost. */
  async discard(): Promise<void> {
    const staged = await this.database.rows(
      'SELECT FROM worlds WHERE key = $1 AND starts_with(id, $2) FOR UPDATE',
      [this.key, STAGED],
    );
    if (staged.length > 0) await remove(this.database, this.key);
  }

  private async touch(): Promise<void> {
    if (Date.now() - this.touchedAt < TOUCH_EVERY_MS) return;
    this.touchedAt = Date.now();
    await this.database.rows('UPDATE worlds SET staged_at = now() WHERE key = $1', [this.key]);
  }

  private async insert<Row>(
    sql: Sql,
    table: string,
    rows: readonly Row[],
    columns: Columns<Row>,
  ): Promise<void> {
    await inPages(rows, pageSize(sql, rows.length, WRITING), (page) => {
      const parameters = new Parameters();
      return sql.rows(
        `INSERT INTO ${table} (world, ${Object.keys(columns).join(', ')})
         SELECT ${parameters.add(this.key, 'integer')}, row.* FROM ${parameters.table('row', page, columns)}`,
        parameters.values,
        'prepared',
      );
    });
  }
}
