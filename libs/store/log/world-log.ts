import {
  HIDDEN_TAG,
  idIn,
  kindIn,
  SeedRevealed,
  stateIn,
  streamOf,
  World,
  WORLD_STREAM,
  type DueTimer,
  type DueTimers,
  type Head,
  type Lineage,
  type Model,
  type Ruleset,
} from '@leyline/kernel';
import { pageSize, WorldGone, type Sql } from '../database/sql.js';
import { append } from './append.js';
import { EventReader } from './event-reader.js';
import { JournalReader } from './journal-reader.js';
import { StreamLoader, type Loaded } from './load-streams.js';
import type { Commit, Job, Seed, StoredHead, StoredSeed, StreamTag } from './records.js';
import { readLineages, type LineageQuery } from './restorations.js';
import type { SharedCommits } from './shared-commits.js';
import { Snapshots } from './snapshots.js';
import { presentOf, settledClocks, storedClocks, type StoredClock } from './stored-clocks.js';

const HEAD_FIELDS = 'position, time, revision, index_version AS "indexVersion"';
const SEED_FIELDS = 'first_position AS "firstPosition", seed, salt, epoch, chosen, borrowed';

/** What a writer needs to know to go on from a head, all as of one moment. */
export interface WriterState extends StoredHead {
  readonly seed: StoredSeed;
  readonly job: Job | null;
  /** Of the event at the head. */
  readonly commandId: string | null;
}

/** One world's log, with the journal and the indexes that are written with it. */
export class WorldLog {
  readonly events: EventReader;
  readonly journal: JournalReader;
  readonly snapshots: Snapshots;

  constructor(
    readonly sql: Sql,
    readonly world: number,
    readonly ruleset: Ruleset,
  ) {
    this.events = new EventReader(sql, world, ruleset);
    this.journal = new JournalReader(sql, world);
    this.snapshots = new Snapshots(sql, world, ruleset.stateVersion);
  }

  /** The same log, inside a transaction. */
  within(sql: Sql): WorldLog {
    return new WorldLog(sql, this.world, this.ruleset);
  }

  /** In long work, lets other work run, and rejects once no one waits for the answer any more. */
  async pause(): Promise<void> {
    await this.sql.pace?.pause();
  }

  /** It is sent once the commit that it `follows` has succeeded, or else may be `shared` with other worlds. */
  append(commit: Commit, follows?: Promise<boolean>, shared?: SharedCommits): Promise<boolean> {
    if (shared && !follows) return shared.append(this.world, commit);
    return append(this.sql, this.world, commit, follows);
  }

  head(): Promise<StoredHead> {
    return this.one(`SELECT ${HEAD_FIELDS} FROM heads WHERE world = $1`);
  }

  /** Where the log ends, and the time that a running clock has reached since. */
  async present(): Promise<Head> {
    return presentOf(await this.settledClock());
  }

  async settledClock(): Promise<StoredClock> {
    return this.only(await settledClocks(this.sql, [this.world]));
  }

  async storedClock(): Promise<StoredClock> {
    return this.only(await storedClocks(this.sql, [this.world]));
  }

  /** The head's revision once any commit in flight has ended. */
  async settledRevision(): Promise<number> {
    return (await this.one<{ revision: number }>('SELECT revision FROM heads WHERE world = $1 FOR SHARE'))
      .revision;
  }

  /** Keeps every other writer out until the transaction ends. */
  async lock(): Promise<void> {
    await this.one('SELECT FROM heads WHERE world = $1 FOR NO KEY UPDATE');
  }

  /** Keeps the world from being deleted until the transaction ends, and holds up no writer. */
  async retain(): Promise<void> {
    await this.one('SELECT FROM heads WHERE world = $1 FOR KEY SHARE');
  }

  writerState(): Promise<WriterState> {
    return this.one(
      `SELECT ${HEAD_FIELDS},
         (SELECT to_json(latest) FROM (
           SELECT ${SEED_FIELDS} FROM seeds WHERE world = $1 ORDER BY first_position DESC LIMIT 1) AS latest) AS seed,
         (SELECT job FROM jobs WHERE world = $1 AND running) AS job,
         (SELECT command_id FROM events WHERE world = $1 AND events.position = heads.position) AS "commandId"
       FROM heads WHERE world = $1`,
    );
  }

  /** A copy of a copy lacks those that the export withheld. */
  seeds(): Promise<StoredSeed[]> {
    return this.sql.rows(`SELECT ${SEED_FIELDS} FROM seeds WHERE world = $1 ORDER BY first_position`, [
      this.world,
    ]);
  }

  /** Those of a history's seeds that it does not reveal. Each SeedRevealed stands where the next seed starts. */
  async sealedAmong<Each extends Seed>(seeds: readonly Each[]): Promise<Each[]> {
    const reveals = await this.sql.rows<{ data: Seed & { replaced?: Seed[] } }>(
      `SELECT data FROM unnest($2::bigint[]) AS wanted, LATERAL (
         SELECT type, data FROM events WHERE world = $1 AND position = wanted LIMIT 1) AS found WHERE type = $3`,
      [this.world, seeds.map(({ firstPosition }) => firstPosition), SeedRevealed.type],
    );
    const revealed = new Set(
      reveals
        .flatMap(({ data }) => [data, ...(data.replaced ?? [])])
        .map(({ firstPosition }) => firstPosition),
    );
    return seeds.filter(({ firstPosition }) => !revealed.has(firstPosition));
  }

  load(streams: readonly string[], upTo?: number): Promise<Loaded[]> {
    return this.asOf(upTo).load(streams);
  }

  asOf(position: number | undefined): StreamLoader {
    return new StreamLoader(this.sql, this.world, this.ruleset, position);
  }

  /** The state of the world's own stream. */
  async worldState(upTo?: number): Promise<World> {
    const [loaded] = await this.load([WORLD_STREAM], upTo);
    const state = stateIn(World, loaded?.entry);
    if (!state) throw new Error(`The world with the key ${this.world} has no events.`);
    return state;
  }

  async job(id: string): Promise<Job | undefined> {
    const [row] = await this.sql.rows<{ job: Job }>(
      'SELECT job FROM jobs WHERE id = $2 AND world = $1',
      [this.world, id],
      'prepared',
    );
    return row?.job;
  }

  /** Timers in firing order. Starting at `from`, and there at `stream`, skips the index entries of those that have fired. */
  async dueTimers(from: number, by: number, limit: number, stream = ''): Promise<DueTimers> {
    const timers = await this.sql.rows<DueTimer>(
      `SELECT due, stream FROM timers WHERE world = $1 AND (due, stream) >= ($2, $5) AND due <= $3
       ORDER BY due, stream LIMIT $4`,
      [this.world, from, by, limit, stream],
    );
    return { timers, more: timers.length === limit };
  }

  async tagged(tag: string): Promise<string[]> {
    return (await this.taggedWith([tag])).map(({ stream }) => stream);
  }

  taggedWith(tags: readonly string[]): Promise<StreamTag[]> {
    return this.sql.rows(
      `SELECT found.* FROM unnest($2::text[]) AS wanted, LATERAL (
         SELECT tag, stream FROM tags WHERE world = $1 AND tag = wanted OFFSET 0) AS found`,
      [this.world, tags],
    );
  }

  /** Secrets must not depend on a cache, so while the tags are out of date this replays instead. */
  async hiddenAmong(streams: readonly string[]): Promise<Set<string>> {
    const [indexed] = await this.sql.rows<{ hidden: string[] }>(
      `SELECT ARRAY(
         SELECT found.stream FROM unnest($3::text[]) AS wanted, LATERAL (
           SELECT stream FROM tags WHERE world = $1 AND tag = $2 AND stream = wanted LIMIT 1) AS found) AS hidden
       FROM heads WHERE world = $1 AND index_version = $4`,
      [this.world, HIDDEN_TAG, streams, this.ruleset.stateVersion],
    );
    if (indexed) return new Set(indexed.hidden);
    const entries = (await this.load(streams)).map(({ entry }) => entry);
    return new Set(entries.filter(({ tags }) => tags.includes(HIDDEN_TAG)).map(({ stream }) => stream));
  }

  lineages(streams: readonly string[], query?: LineageQuery): Promise<Map<string, Lineage>> {
    return readLineages(this.sql, this.world, streams, query);
  }

  /** Only of the streams whose creation was ever taken back, or anything of them in secret. No other shuts a reader out. */
  shutLineages(streams: readonly string[]): Promise<Map<string, Lineage>> {
    return this.lineages(streams, { onlyShut: true });
  }

  /** Every stream that has events and sorts after `start`, in order, some at a time. */
  async *streams(size = pageSize(this.sql, 500), start = ''): AsyncGenerator<string[]> {
    for (let after = start; ;) {
      // Hops from one stream to the next in the index, where DISTINCT would read every event.
      const next = (previous: string) =>
        `SELECT stream FROM events WHERE world::bigint = $1 AND stream > ${previous} ORDER BY stream LIMIT 1`;
      const rows = await this.sql.rows<{ stream: string }>(
        `WITH RECURSIVE hops AS ((${next('$2')}) UNION ALL SELECT later.stream FROM hops, LATERAL (${next('hops.stream')}) AS later)
         SELECT stream FROM hops LIMIT $3`,
        [this.world, after, size],
      );
      const last = rows.at(-1);
      if (!last) return;
      yield rows.map(({ stream }) => stream);
      after = last.stream;
    }
  }

  /** The ids that a kind has ever had, its catalogue's included, in order. */
  async *idsOf({ kind, catalogue }: Model, after: string, size: number): AsyncGenerator<string[]> {
    let listed = [...catalogue.keys()].filter((id) => id > after);
    for await (const streams of this.streams(size, streamOf(kind, after))) {
      const ids = streams.filter((stream) => kindIn(stream) === kind.name).map(idIn);
      if (ids.length === 0) break;
      const last = ids.at(-1) ?? '';
      yield [...new Set([...ids, ...listed.filter((id) => id < last)])].sort();
      listed = listed.filter((id) => id > last);
    }
    yield listed.sort();
  }

  private async one<Row extends object>(text: string): Promise<Row> {
    return this.only(await this.sql.rows<Row>(text, [this.world]));
  }

  private only<Row>([row]: readonly Row[]): Row {
    if (!row) throw new WorldGone();
    return row;
  }
}
