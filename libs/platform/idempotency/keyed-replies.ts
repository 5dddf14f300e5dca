import { Abort, isRecord } from '@leyline/kernel';
import { Database, type Sql } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import { hashOf } from '../hash.js';
import { isSameJson, keyReused } from './key.js';
import type { KeyedRequest } from './keyed-request.js';

/** Call it in the transaction that does what the reply reports. It throws if another has kept one first. */
export type KeepReply<Reply> = (sql: Sql, reply: Reply) => Promise<void>;

/** A key is stored as its hash, because a token's secret is made from it. */
function identityOf({ world, caller, key }: KeyedRequest): string[] {
  return [world?.id ?? '', caller, hashOf(key)];
}

function inOrderOfKeys(_: string, value: unknown): unknown {
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
}

/** Honours `Idempotency-Key` on the writes that are not commands, for which the journal does that. */
@Injectable()
export class KeyedReplies {
  constructor(private readonly database: Database) {}

  /** Does the work, unless the same request has had a reply. */
  async once<Reply extends object>(
    request: KeyedRequest | undefined,
    work: (keep: KeepReply<Reply>) => Promise<Reply>,
  ): Promise<Reply> {
    if (!request) return work(() => Promise.resolve());
    const earlier = await this.earlier<Reply>(request);
    if (earlier) return earlier;
    try {
      return await work((sql, reply) => keep(sql, request, reply));
    } catch (error) {
      // The same request may have been under way meanwhile, and have taken the id or the key.
      const overtaking = error instanceof Abort && (await this.earlier<Reply>(request));
      if (overtaking) return overtaking;
      throw error;
    }
  }

  /**
   * For a request that is safe to repeat by other means. It throws if the key was used for another request, and gives
   * what uses it up. Only a hash of what is `asked` is kept, which holds no text for an erasure to find.
   */
  async checkUnused(request: KeyedRequest, asked: object): Promise<() => Promise<unknown>> {
    const hash = hashOf(JSON.stringify(asked, inOrderOfKeys));
    const hashed = { ...request, content: () => Promise.resolve({ hash }) };
    if (await this.earlier(hashed)) return () => Promise.resolve();
    return () =>
      this.once(hashed, (keep) => this.database.transaction((sql) => keep(sql, {})).then(() => ({})));
  }

  /** Empties what is kept of the requests about a token. Their keys stay used, so a repeat is refused. */
  async forgetToken(sql: Sql, world: string, id: string): Promise<void> {
    await sql.rows(
      `UPDATE keyed_replies SET request = 'null', reply = '{}'
       WHERE coalesce(reply ->> 'id', reply -> 'view' ->> 'id') = $2 AND world = $1`,
      [world, id],
    );
  }

  private async earlier<Reply>(request: KeyedRequest): Promise<Reply | undefined> {
    const [kept] = await this.database.rows<{ request: unknown; reply: Reply }>(
      'SELECT request, reply FROM keyed_replies WHERE (world, caller, key_hash) = ($1, $2, $3)',
      identityOf(request),
    );
    if (kept && !isSameJson(kept.request, await request.content())) throw new Abort(keyReused(request.key));
    return kept?.reply;
  }
}

async function keep(sql: Sql, request: KeyedRequest, reply: object): Promise<void> {
  // It is kept under the world's id, where a later world must not find it.
  await request.world?.log.within(sql).retain();
  const added = await sql.rows(
    `INSERT INTO keyed_replies (world, caller, key_hash, request, reply)
     VALUES ($1, $2, $3, $4::text::json, $5::text::json) ON CONFLICT DO NOTHING RETURNING 1`,
    [...identityOf(request), JSON.stringify(await request.content()), JSON.stringify(reply)],
  );
  if (added.length === 0) throw new Abort(keyReused(request.key));
}
