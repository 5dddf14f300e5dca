import type { Caller } from '@leyline/kernel';
import { Database, unplanned, type WorldHandle } from '@leyline/store';
import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { hashOf } from '../hash.js';

/** What a token that is in force lets its bearer do. */
export interface Grant {
  readonly caller: Caller;
  readonly home: WorldHandle;
  readonly rotations: number;
}

const FIELDS = `json_build_object('id', tokens.id, 'role', role, 'characters', characters) AS caller,
  json_build_object('id', worlds.id, 'key', key, 'name', worlds.name) AS home, rotations`;
const IN_FORCE = `tokens JOIN worlds ON worlds.id = tokens.world
  WHERE revoked_at IS NULL AND (expires_at IS NULL OR expires_at > now())`;

/** How long a token that has rotated itself can repeat that request. */
const RETRY_WINDOW = '1 hour';

/** Proves that a request has both the secret and the `Idempotency-Key` of an earlier one. */
export function retryHashOf(secretHash: string, key: string): string {
  return hashOf(`${secretHash}\n${key}`);
}

/** Reads the tokens in force. Nothing is cached, so a change holds at once in every process. */
@Injectable()
export class Grants {
  /** Requests that arrive together share a query. */
  private readonly byHash = new DataLoader((hashes: readonly string[]) => this.withHashes(hashes), {
    cache: false,
    batchScheduleFn: (dispatch) => setImmediate(dispatch),
  });

  constructor(private readonly database: Database) {}

  withHash(hash: string): Promise<Grant | undefined> {
    return this.byHash.load(hash);
  }

  /** By id: in the world with a key, or in any. */
  async withIds(world: number | undefined, ids: readonly string[]): Promise<Map<string, Grant>> {
    if (ids.length === 0) return new Map();
    const grants = await this.database.rows<Grant>(
      `SELECT ${FIELDS} FROM ${IN_FORCE} AND tokens.id = ANY ($1::text[]) AND ($2::integer IS NULL OR key = $2)`,
      [[...new Set(ids)], world ?? null],
    );
    return new Map(grants.map((grant) => [grant.caller.id, grant]));
  }

  /** The token whose latest rotation was its own request, with the secret and the key of that hash. */
  async withRetryHash(world: string, id: string, retryHash: string): Promise<Grant | undefined> {
    const [grant] = await this.database.rows<Grant>(
      `SELECT ${FIELDS} FROM ${IN_FORCE} AND tokens.world = $1 AND tokens.id = $2
         AND retry_hash = $3 AND rotated_at > now() - $4::interval`,
      [world, id, retryHash, RETRY_WINDOW],
    );
    return grant;
  }

  private async withHashes(hashes: readonly string[]): Promise<(Grant | undefined)[]> {
    const rows = await this.database.rows<Grant & { hash: string }>(
      `SELECT hash, ${FIELDS} FROM ${IN_FORCE} AND hash = ANY (${unplanned('$1', 'text[]')})`,
      [[...new Set(hashes)]],
      'prepared',
    );
    const byHash = new Map(rows.map(({ hash, ...grant }) => [hash, grant]));
    return hashes.map((hash) => byHash.get(hash));
  }
}
