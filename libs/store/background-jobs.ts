import type { Caller } from '@leyline/kernel';
import { UNFLUSHED, type Sql } from './database/sql.js';
import { playsOneOf } from './world-rows.js';

export interface JobKey {
  readonly id: string;
  readonly world: number;
}

/** All that it takes to do a job again from the start. */
export interface StoredRequest extends JobKey {
  readonly kind: string;
  readonly caller: Caller;
  /** Its `Idempotency-Key`. */
  readonly key: string | null;
  readonly body: unknown;
}

export interface StoredJob<Outcome> {
  readonly id: string;
  readonly kind: string;
  readonly progress: number | null;
  /** Null while it runs. */
  readonly outcome: Outcome | null;
}

const after = (ms: string) => `now() + ${ms} * interval '1 millisecond'`;

/** A lease doubles with each holder that has died, so a job that kills its process does so ever more rarely. */
const LEASE_END = after('$4::float8 * 2 ^ least(takeovers, 7)');
const HELD = 'id = $1 AND world = $2 AND holder = $3';

/** The jobs that are no advance, as one process sees them. It works on those whose lease it holds. */
export class BackgroundJobs<Outcome extends object> {
  constructor(
    private readonly sql: Sql,
    private readonly holder: string,
  ) {}

  /** Adds a job under this holder's lease, unless one with its id or key is running. */
  async add({ id, world, kind, caller, key, body }: StoredRequest, leaseMs: number): Promise<boolean> {
    await this.sql.rows('DELETE FROM background_jobs WHERE id = $1 AND world = $2 AND outcome IS NOT NULL', [
      id,
      world,
    ]);
    const added = await this.sql.rows(
      `INSERT INTO background_jobs (id, world, holder, due_at, kind, caller, key, body)
       VALUES ($1, $2, $3, ${after('$4::float8')}, $5, $6::text::json, $7, $8::text::json)
       ON CONFLICT DO NOTHING RETURNING 1`,
      [id, world, this.holder, leaseMs, kind, JSON.stringify(caller), key, JSON.stringify(body)],
    );
    return added.length > 0;
  }

  /** The running job that has a request's id, or its caller's key. */
  async twinOf({ id, world, caller, key }: StoredRequest) {
    const running = 'SELECT id, kind, progress, outcome, body FROM background_jobs WHERE outcome IS NULL';
    const [twin] = await this.sql.rows<StoredJob<Outcome> & { body: unknown }>(
      `${running} AND id = $1 AND world = $2
       UNION ALL ${running} AND key = $3 AND caller ->> 'id' = $4 AND world = $2`,
      [id, world, key, caller.id],
    );
    return twin;
  }

  /** Also notes that someone still waits for it, though not more than once a second. */
  async askAfter({ id, world }: JobKey): Promise<StoredJob<Outcome> | undefined> {
    const [job] = await this.sql.rows<StoredJob<Outcome> & { isStale: boolean }>(
      `SELECT id, kind, progress, outcome, asked_at < ${after('-1000')} AS "isStale"
       FROM background_jobs WHERE id = $1 AND world = $2`,
      [id, world],
      'prepared',
    );
    if (job?.outcome === null && job.isStale)
      await this.sql.rows(
        `UPDATE background_jobs SET asked_at = now() WHERE id = $1 AND world = $2 RETURNING ${UNFLUSHED}`,
        [id, world],
        'prepared',
      );
    return job;
  }

  /** Says how long ago the job was last asked after, or nothing if the lease is lost. */
  async renew({ id, world }: JobKey, leaseMs: number, progress: number | null): Promise<number | undefined> {
    const [held] = await this.sql.rows<{ unaskedMs: number }>(
      `UPDATE background_jobs SET due_at = ${LEASE_END}, progress = $5 WHERE ${HELD}
       RETURNING (extract(epoch FROM now() - asked_at) * 1000)::float8 AS "unaskedMs", ${UNFLUSHED}`,
      [id, world, this.holder, leaseMs, progress],
      'prepared',
    );
    return held?.unaskedMs;
  }

  /** Gives up the lease: for good, with an outcome that is then kept for a time, or until another takes it up. */
  async release({ id, world }: JobKey, outcome: Outcome | null, forMs: number): Promise<void> {
    await this.sql.rows(
      `UPDATE background_jobs SET holder = NULL, due_at = ${after('$4::float8')}, outcome = $5::text::json,
         body = CASE WHEN $5::text IS NULL THEN body ELSE 'null' END
       WHERE ${HELD}`,
      [id, world, this.holder, forMs, outcome && JSON.stringify(outcome)],
    );
  }

  /** Of some kinds and rulesets: running jobs that no one holds, and ended ones that have been kept long enough. */
  due(kinds: readonly string[], rulesets: readonly string[]): Promise<(JobKey & { hasEnded: boolean })[]> {
    return this.sql.rows(
      `SELECT id, world, outcome IS NOT NULL AS "hasEnded" FROM background_jobs
       WHERE due_at <= now() AND kind = ANY ($1) AND ${playsOneOf('world', '$2')}
       ORDER BY due_at LIMIT 100`,
      [kinds, rulesets],
    );
  }

  /** Takes the lease of a job that is due, unless another has been quicker. */
  async takeUp({ id, world }: JobKey, leaseMs: number) {
    const [taken] = await this.sql.rows<StoredRequest & { worldId: string }>(
      `UPDATE background_jobs SET holder = $3, due_at = ${LEASE_END}, progress = NULL,
         takeovers = takeovers + (holder IS NOT NULL)::integer
       WHERE id = $1 AND world = $2 AND outcome IS NULL AND due_at <= now()
       RETURNING id, world, kind, caller, key, body,
         (SELECT worlds.id FROM worlds WHERE worlds.key = world) AS "worldId"`,
      [id, world, this.holder, leaseMs],
    );
    return taken;
  }

  async clear({ id, world }: JobKey): Promise<void> {
    await this.sql.rows(
      'DELETE FROM background_jobs WHERE id = $1 AND world = $2 AND outcome IS NOT NULL AND due_at <= now()',
      [id, world],
    );
  }
}

/**
 * Clears the outcomes that may show a character as it was before its erasure: those that have its id, or a refusal in
 * words. Work under way loses its lease, and so is done again on the erased history.
 */
export async function forgetJobsAbout(sql: Sql, world: number, character: string): Promise<void> {
  await sql.rows(
    `WITH ended AS (
       DELETE FROM background_jobs
       WHERE world = $1 AND (strpos(outcome::text, $2) > 0 OR strpos(outcome::text, '"detail"') > 0))
     UPDATE background_jobs SET holder = NULL, due_at = now() WHERE world = $1 AND outcome IS NULL`,
    [world, character],
  );
}
