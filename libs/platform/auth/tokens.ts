import { randomBytes } from 'node:crypto';
import { Abort, invalidField, notFound, refuse } from '@leyline/kernel';
import { Database, newId, Signals, TokenRow, type Sql } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import { hashOf } from '../hash.js';
import { labelGroups } from '../http/label-filter.js';
import { accepted } from '../http/problem.js';
import { KeyedReplies } from '../idempotency/keyed-replies.js';
import type { KeyedRequest } from '../idempotency/keyed-request.js';
import type { KnownWorld } from '../worlds/worlds.js';
import { retryHashOf } from './grants.js';
import { OperatorKey } from './operator-key.js';
import {
  tokenView,
  type NewToken,
  type TokenChanges,
  type TokenView,
  type TokenWithSecret,
} from './token-fields.js';

/** What is kept of a reply that has a secret. */
interface Sealed {
  readonly view: TokenView;
  readonly salt: string;
  readonly hash: string;
}

export interface TokenSearch {
  readonly after?: string;
  readonly revoked: boolean;
  readonly label?: readonly string[];
}

const FIELDS = `hash, id, role, name, characters, labels, created_at AS "createdAt", expires_at AS "expiresAt",
  rotated_at AS "rotatedAt", revoked_at AS "revokedAt"`;

async function lock(sql: Sql, world: KnownWorld, id: string): Promise<TokenRow> {
  const [row] = await sql.rows<TokenRow>(
    `SELECT ${FIELDS} FROM tokens WHERE world = $1 AND id = $2 FOR UPDATE`,
    [world.id, id],
  );
  return accepted(row ?? notFound('token', id));
}

async function lockUnrevoked(sql: Sql, world: KnownWorld, id: string): Promise<TokenRow> {
  const row = await lock(sql, world, id);
  return accepted(row.revokedAt ? notFound('token', id) : row);
}

/** Issues and changes a world's tokens. They are random, so a plain hash keeps them as safe as a slow one would. */
@Injectable()
export class Tokens {
  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
    private readonly replies: KeyedReplies,
    private readonly operatorKey: OperatorKey,
  ) {}

  issue(world: KnownWorld, token: NewToken, request: KeyedRequest | undefined): Promise<TokenWithSecret> {
    const { role, name, characters, labels, expiresAt = null } = token;
    return this.withNewSecret(world, request, async (sql, hash) => {
      // Here, so that a retry is still answered once that moment has passed.
      if (expiresAt && expiresAt.getTime() <= Date.now())
        accepted(invalidField('expiresAt', 'must be in the future'));
      const id = newId();
      await sql.rows(
        `INSERT INTO tokens (hash, id, world, role, name, characters, labels, expires_at, created_at)
         VALUES ($1, $2, $3, $4, $5, $6::text[], $7::text::jsonb, $8, now())`,
        [hash, id, world.id, role, name, [...new Set(characters)], JSON.stringify(labels), expiresAt],
      );
      return id;
    });
  }

  async rotate(world: KnownWorld, id: string, request: KeyedRequest | undefined): Promise<TokenWithSecret> {
    const rotated = await this.withNewSecret(world, request, async (sql, hash) => {
      const old = await lockUnrevoked(sql, world, id);
      await sql.rows(
        `UPDATE tokens SET hash = $2, retry_hash = $3, rotations = rotations + 1, rotated_at = now() WHERE hash = $1`,
        [old.hash, hash, request?.caller === id ? retryHashOf(old.hash, request.key) : null],
      );
      return id;
    });
    this.signals.send('revoked', world.id);
    return rotated;
  }

  /** Of a revoked token only the name and labels can change, and what they were is then kept nowhere. */
  async update(
    world: KnownWorld,
    id: string,
    changes: TokenChanges,
    request: KeyedRequest | undefined,
  ): Promise<TokenView> {
    const view = await this.write(world, request, async (sql) => {
      const old = await lock(sql, world, id);
      if (old.revokedAt) {
        const right = (['characters', 'expiresAt'] as const).find((name) => changes[name] !== undefined);
        if (right) accepted(invalidField(right, 'cannot change, as the token is revoked. Issue another'));
        await this.replies.forgetToken(sql, world.id, id);
      }
      const {
        name = old.name,
        characters = old.characters,
        labels = old.labels,
        expiresAt = old.expiresAt,
      } = changes;
      await sql.rows(
        `UPDATE tokens SET name = $2, characters = $3::text[], labels = $4::text::jsonb, expires_at = $5 WHERE hash = $1`,
        [old.hash, name, [...new Set(characters)], JSON.stringify(labels), expiresAt],
      );
      return tokenView(await lock(sql, world, id));
    });
    this.signals.send('revoked', world.id);
    return view;
  }

  async revoke(world: KnownWorld, id: string, request: KeyedRequest | undefined): Promise<void> {
    await this.write(world, request, async (sql) => {
      const { hash } = await lockUnrevoked(sql, world, id);
      await sql.rows('UPDATE tokens SET revoked_at = now() WHERE hash = $1', [hash]);
      return { id };
    });
    this.signals.send('revoked', world.id);
  }

  async read(world: KnownWorld, id: string): Promise<TokenView> {
    const row = await this.database.entities((manager) =>
      manager.findOneBy(TokenRow, { world: world.id, id }),
    );
    return tokenView(accepted(row ?? notFound('token', id)));
  }

  async list(
    world: KnownWorld,
    { after = '', revoked, label = [] }: TokenSearch,
    limit: number,
  ): Promise<TokenView[]> {
    const rows = await this.database.entities((manager) => {
      const query = manager
        .createQueryBuilder(TokenRow, 'token')
        .where('token.world = :world AND token.id > :after', { world: world.id, after })
        .andWhere(`token.revokedAt IS ${revoked ? 'NOT NULL' : 'NULL'}`);
      for (const [index, group] of labelGroups(label).entries()) {
        query.andWhere(
          `EXISTS (SELECT FROM jsonb_each_text(token.labels) WHERE concat_ws(chr(58), key, value) IN (:...group${index}))`,
          { [`group${index}`]: group },
        );
      }
      return query.orderBy('token.id').limit(limit).getMany();
    });
    return rows.map(tokenView);
  }

  /**
   * The secret is a signature of a random salt and the request's key. So a repeated request can be given it
   * again, and yet it cannot be had from the database, which keeps neither that key nor the operator's.
   * `store` gives the id of the token that now has the secret's hash.
   */
  private async withNewSecret(
    world: KnownWorld,
    request: KeyedRequest | undefined,
    store: (sql: Sql, hash: string) => Promise<string>,
  ): Promise<TokenWithSecret> {
    const secretOf = (salt: string) =>
      `ley_${this.operatorKey.sign(`token\n${salt}\n${request?.key ?? ''}`)}`;
    const { view, salt, hash } = await this.write<Sealed>(world, request, async (sql) => {
      const salt = randomBytes(32).toString('base64url');
      const hash = hashOf(secretOf(salt));
      return { view: tokenView(await lock(sql, world, await store(sql, hash))), salt, hash };
    });
    const token = secretOf(salt);
    if (hashOf(token) === hash) return { ...view, token };
    const detail = `This key gave the token ${view.id} its secret under another operator key, so that cannot be shown again. Rotate the token, with a new key.`;
    throw new Abort(refuse('idempotency-key-reused', detail));
  }

  /** Tokens are stored under their world's id, which must not pass to a later world meanwhile. */
  private write<Reply extends object>(
    world: KnownWorld,
    request: KeyedRequest | undefined,
    work: (sql: Sql) => Promise<Reply>,
  ): Promise<Reply> {
    return this.replies.once<Reply>(request, (keep) =>
      this.database.transaction(async (sql) => {
        await world.log.within(sql).retain();
        const reply = await work(sql);
        await keep(sql, reply);
        return reply;
      }),
    );
  }
}
