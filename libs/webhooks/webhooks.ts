import { randomBytes } from 'node:crypto';
import { ID_PATTERN, invalidField, notFound, refuse } from '@leyline/kernel';
import {
  accepted,
  KeyedReplies,
  type Admission,
  type KeyedRequest,
  type KnownWorld,
} from '@leyline/platform';
import { Database, newId, Signals, WorldGone, type Sql } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import type { NewWebhook, WebhookView, WebhookWithSecret } from './webhook.js';

const MOST_IN_A_WORLD = 20;

const asText = (column: string) => `to_char(${column} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

const VIEW = `id, url, types, reader AS "as", format, ${asText('created_at')} AS "createdAt", position,
  CASE WHEN due_at IS NULL THEN 'stopped' WHEN failures > 0 THEN 'failing' ELSE 'active' END AS state,
  last_failure AS "lastFailure",
  CASE WHEN failures > 0 THEN ${asText('CASE WHEN holder IS NULL THEN due_at ELSE now() END')} END AS "nextAttemptAt"`;

/** Makes, reads and removes a world's webhooks. They are rows outside its log, so no fork or export has them. */
@Injectable()
export class Webhooks {
  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
    private readonly replies: KeyedReplies,
  ) {}

  /** `check` is left out when a request is repeated, as what it depends on may have changed since. */
  add(
    { world, caller }: Admission,
    { url, types, as, format, after }: NewWebhook,
    request: KeyedRequest | undefined,
    check: () => Promise<void>,
  ): Promise<WebhookWithSecret> {
    return this.write(world, request, check, async (sql) => {
      // The lock makes those who add one take turns, so that the count holds.
      const [head] = await sql.rows<{ position: number }>(
        'SELECT position FROM heads WHERE world = $1 FOR NO KEY UPDATE',
        [world.key],
      );
      if (!head) throw new WorldGone();
      if (after !== undefined && after > head.position)
        accepted(invalidField('after', `is past the end of the log, at ${head.position}`));
      if ((await sql.rows('SELECT FROM webhooks WHERE world = $1', [world.key])).length >= MOST_IN_A_WORLD)
        accepted(refuse('too-large', `A world may have ${MOST_IN_A_WORLD} webhooks. Delete one.`));
      const secret = `whsec_${randomBytes(32).toString('base64')}`;
      const since = Math.max(after ?? head.position, world.inherited);
      const [added] = await sql.rows<WebhookWithSecret>(
        `INSERT INTO webhooks (id, world, url, secret, format, types, reader, owner, since, position)
         VALUES ($1, $2, $3, $4, $5, $6::text[], $7, $8, $9, $9) RETURNING ${VIEW}, secret`,
        [newId(), world.key, url, secret, format, types ?? null, as, caller.id, since],
      );
      if (!added) throw new Error('The webhook was not added.');
      return added;
    });
  }

  list(world: KnownWorld, after: string, limit: number): Promise<WebhookView[]> {
    return this.database.rows(
      `SELECT ${VIEW} FROM webhooks WHERE world = $1 AND id > $2 ORDER BY id LIMIT $3`,
      [world.key, after, limit],
    );
  }

  read(world: KnownWorld, id: string): Promise<WebhookView> {
    return one(this.database, `SELECT ${VIEW} FROM webhooks WHERE world = $1 AND id = $2`, world, id);
  }

  retry({ world, caller }: Admission, id: string, request: KeyedRequest | undefined): Promise<WebhookView> {
    const update = `UPDATE webhooks SET owner = $3, failures = least(failures, 1),
        due_at = CASE WHEN holder IS NULL THEN now() ELSE due_at END
      WHERE world = $1 AND id = $2 RETURNING ${VIEW}`;
    return this.write(world, request, undefined, (sql) => one(sql, update, world, id, caller.id));
  }

  async remove(world: KnownWorld, id: string, request: KeyedRequest | undefined): Promise<void> {
    await this.write(world, request, undefined, (sql) =>
      one(sql, 'DELETE FROM webhooks WHERE world = $1 AND id = $2 RETURNING id', world, id),
    );
  }

  private async write<Reply extends object>(
    world: KnownWorld,
    request: KeyedRequest | undefined,
    check: (() => Promise<void>) | undefined,
    work: (sql: Sql) => Promise<Reply>,
  ): Promise<Reply> {
    const reply = await this.replies.once<Reply>(request, async (keep) => {
      await check?.();
      return this.database.transaction(async (sql) => {
        const made = await work(sql);
        await keep(sql, made);
        return made;
      });
    });
    this.signals.send('webhooks', world.id);
    return reply;
  }
}

async function one(
  sql: Sql,
  text: string,
  world: KnownWorld,
  id: string,
  ...more: string[]
): Promise<WebhookView> {
  const [row] = ID_PATTERN.test(id) ? await sql.rows<WebhookView>(text, [world.key, id, ...more]) : [];
  return accepted(row ?? notFound('webhook', id));
}
