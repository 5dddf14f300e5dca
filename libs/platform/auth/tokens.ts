import { randomBytes } from 'node:crypto';
import type { TokenRole } from '@leyline/kernel';
import { Database, Signals, TokenRow } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { IsNull, MoreThan } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { hashOf } from './operator-key.js';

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
  ) {}

  async issue(
    fields: Pick<TokenRow, 'world' | 'role' | 'name' | 'characters'>,
  ): Promise<{ row: TokenRow; token: string }> {
    const token = `ley_${randomBytes(32).toString('base64url')}`;
    const row = Object.assign(new TokenRow(), fields, {
      id: uuid(),
      hash: hashOf(token),
      createdAt: new Date(),
      revokedAt: null,
    });
    await this.database.entities((manager) => manager.insert(TokenRow, row));
    return { row, token };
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

  /** Returns whether there was such a token. */
  async revoke(world: string, id: string): Promise<boolean> {
    const { affected } = await this.database.entities((manager) =>
      manager.update(TokenRow, { world, id, revokedAt: IsNull() }, { revokedAt: new Date() }),
    );
    this.signals.send('revoked', world);
    return affected === 1;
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
