import { newId, playsOneOf, type Sql } from '@leyline/store';
import type { DeliveryFailure, Leased } from './webhook.js';

export const LEASE_MS = 6000;

const UNTIL = `now() + interval '${LEASE_MS} milliseconds'`;

/** How a turn ended. */
export interface DeliveryOutcome {
  readonly position: number;
  /** In a row. */
  readonly failures: number;
  readonly failure?: DeliveryFailure;
  /** Until the next turn. Null is until a Judge asks for one. */
  readonly waitMs: number | null;
}

/** One instance's hold on webhooks, so that each is sent from one at a time. */
export class Leases {
  private readonly holder = newId();

  constructor(private readonly sql: Sql) {}

  async anyExists(): Promise<boolean> {
    return (await this.sql.rows('SELECT FROM webhooks WHERE due_at IS NOT NULL LIMIT 1')).length > 0;
  }

  /** Those that are behind and due, the longest waiting first. */
  take(most: number, except: readonly string[], rulesets: readonly string[]): Promise<Leased[]> {
    return this.sql.rows(
      `WITH due AS (
         SELECT id FROM webhooks JOIN heads USING (world)
         WHERE due_at <= now() AND webhooks.position < heads.position AND id <> ALL ($3::text[])
           AND ${playsOneOf('heads.world', '$4')}
         ORDER BY due_at LIMIT $2 FOR NO KEY UPDATE OF webhooks SKIP LOCKED)
       UPDATE webhooks SET holder = $1, due_at = ${UNTIL} FROM due, worlds
       WHERE webhooks.id = due.id AND worlds.key = webhooks.world
       RETURNING webhooks.id, url, secret, format, types, reader AS "as", owner, since, position, failures,
         worlds.id AS "worldId", worlds.key AS "worldKey"`,
      [this.holder, most, except, rulesets],
      'prepared',
    );
  }

  /** Gives those that are still this instance's. */
  async renew(ids: readonly string[]): Promise<Set<string>> {
    const rows = await this.sql.rows<{ id: string }>(
      `UPDATE webhooks SET due_at = ${UNTIL} WHERE id = ANY ($2::text[]) AND holder = $1 RETURNING id`,
      [this.holder, ids],
    );
    return new Set(rows.map(({ id }) => id));
  }

  /** Does nothing if the lease has passed to another. */
  async release(id: string, { position, failures, failure, waitMs }: DeliveryOutcome): Promise<void> {
    await this.sql.rows(
      `UPDATE webhooks SET holder = NULL, position = $3, failures = $4, due_at = now() + $6::float8 * interval '1 ms',
         last_failure = coalesce($5::text::json, last_failure)
       WHERE id = $2 AND holder = $1`,
      [this.holder, id, position, failures, failure ? JSON.stringify(failure) : null, waitMs],
      'prepared',
    );
  }
}
