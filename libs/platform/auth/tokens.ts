import { randomBytes } from 'node:crypto';
import { Abort, notFound, oneOf, refuse, TOKEN_ROLES, type TokenRole } from '@leyline/kernel';
import { Database, Signals, TokenRow } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import { Type, type Static } from '@sinclair/typebox';
import DataLoader from 'dataloader';
import { IsNull, MoreThan } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { hashOf } from '../hash.js';
import { KeyedReplies } from '../idempotency/keyed-replies.js';
import type { KeyedRequest } from '../idempotency/keyed-request.js';
import { OperatorKey } from './operator-key.js';

export const TokenView = Type.Object({
  id: Type.String(),
  role: oneOf(TOKEN_ROLES),
  name: Type.String(),
  characters: Type.Array(Type.String()),
  createdAt: Type.String({ format: 'date-time' }),
});
export type TokenView = Static<typeof TokenView>;

interface Issued {
  readonly view: TokenView;
  readonly salt: string;
  readonly hash: string;
}

export interface Grant {
  readonly id: string;
  readonly world: string;
  readonly role: TokenRole;
  readonly characters: readonly string[];
}

/** Tokens are random, so a plain hash keeps them as safe as a slow one would. */
@Injectable()
export class Tokens {
  /** Nothing is cached, so a revocation holds at once in every process. Requests that arrive together share a query. */
  private readonly lookups = new DataLoader((hashes: readonly string[]) => this.grants(hashes), {
    cache: false,
    batchScheduleFn: (dispatch) => setImmediate(dispatch),
  });

  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
    private readonly replies: KeyedReplies,
    private readonly operatorKey: OperatorKey,
  ) {}

  /**
   * The secret is a signature of a random salt and the request's key. So a repeated request can be given it
   * again, and yet it cannot be had from the database, which keeps neither that key nor the operator's.
   */
  async issue(
    { world, role, name, characters }: Pick<TokenRow, 'world' | 'role' | 'name' | 'characters'>,
    request: KeyedRequest | undefined,
  ): Promise<TokenView & { token: string }> {
    const secretOf = (salt: string) =>
      `ley_${this.operatorKey.sign(`token\n${salt}\n${request?.key ?? ''}`)}`;
    const { view, salt, hash } = await this.replies.once<Issued>(request, (keep) =>
      this.database.transaction(async (sql) => {
        const salt = randomBytes(32).toString('base64url');
        const view = { id: uuid(), role, name, characters, createdAt: new Date().toISOString() };
        const issued = { view, salt, hash: hashOf(secretOf(salt)) };
        await sql.rows(
          `INSERT INTO tokens (hash, id, world, role, name, characters, created_at)
           VALUES ($1, $2, $3, $4, $5, $6::text[], $7)`,
          [issued.hash, view.id, world, role, name, characters, view.createdAt],
        );
        await keep(sql, issued);
        return issued;
      }),
    );
    const token = secretOf(salt);
    if (hashOf(token) === hash) return { ...view, token };
    const detail = `This key issued the token ${view.id} under another operator key, so its secret cannot be shown again. Revoke it, and issue another with a new key.`;
    throw new Abort(refuse('idempotency-key-reused', detail));
  }

  withHash(hash: string): Promise<Grant | undefined> {
    return this.lookups.load(hash);
  }

  /** In one world, or in any. */
  find(world: string | undefined, id: string): Promise<TokenRow | null> {
    return this.database.entities((manager) =>
      manager.findOneBy(TokenRow, { ...(world !== undefined && { world }), id, revokedAt: IsNull() }),
    );
  }

  list(world: string, after: string, take: number): Promise<TokenRow[]> {
    const where = { world, id: MoreThan(after), revokedAt: IsNull() };
    return this.database.entities((manager) => manager.find(TokenRow, { where, order: { id: 'ASC' }, take }));
  }

  async revoke(world: string, id: string, request: KeyedRequest | undefined): Promise<void> {
    await this.replies.once(request, (keep) =>
      this.database.transaction(async (sql) => {
        const [revoked] = await sql.rows(
          'UPDATE tokens SET revoked_at = now() WHERE world = $1 AND id = $2 AND revoked_at IS NULL RETURNING id',
          [world, id],
        );
        if (!revoked) throw new Abort(notFound('token', id));
        await keep(sql, revoked);
        return revoked;
      }),
    );
    this.signals.send('revoked', world);
  }

  async revokedAmong(world: string, ids: readonly string[]): Promise<Set<string>> {
    const rows = await this.database.rows<{ id: string }>(
      'SELECT id FROM tokens WHERE world = $1 AND id = ANY ($2::text[]) AND revoked_at IS NOT NULL',
      [world, ids],
    );
    return new Set(rows.map(({ id }) => id));
  }

  private async grants(hashes: readonly string[]): Promise<(Grant | undefined)[]> {
    const rows = await this.database.rows<Grant & { hash: string }>(
      'SELECT hash, id, world, role, characters FROM tokens WHERE hash = ANY ($1::text[]) AND revoked_at IS NULL',
      [[...new Set(hashes)]],
      'prepared',
    );
    const byHash = new Map(rows.map(({ hash, ...grant }) => [hash, grant]));
    return hashes.map((hash) => byHash.get(hash));
  }
}
