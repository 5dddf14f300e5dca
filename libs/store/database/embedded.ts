import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import type { PGlite } from '@electric-sql/pglite';
import pg from 'pg';

interface Statement {
  readonly text: string;
  readonly values?: unknown[];
}

/**
 * Settings that make a `pg` pool run on PGlite. PGlite is one session, so the pool has one client, and
 * leases it in order of arrival: that is what keeps concurrent transactions apart.
 */
export function embeddedPool(pglite: PGlite): object {
  class EmbeddedClient extends EventEmitter {
    /** The pool discards a client without this. */
    readonly _queryable = true;

    connect(connected: () => void): void {
      process.nextTick(connected);
    }

    end(ended?: () => void): void {
      if (ended) process.nextTick(ended);
    }

    async query(statement: string | Statement, parameters?: unknown[]): Promise<object> {
      const { text, values = parameters } = typeof statement === 'string' ? { text: statement } : statement;
      // PGlite never yields by itself, so a run of queries would starve the sockets.
      await setImmediate();
      try {
        const result = values?.length ? await pglite.query(text, values) : (await pglite.exec(text)).at(-1);
        const [command] = text.trimStart().split(/\s/, 1);
        return { command, rows: result?.rows ?? [], rowCount: result?.affectedRows ?? 0 };
      } catch (error) {
        if (!(error instanceof Error && 'severity' in error && 'code' in error)) throw error;
        throw Object.assign(new pg.DatabaseError(error.message, 0, 'error'), { code: error.code });
      }
    }
  }
  return { Client: EmbeddedClient, max: 1, idleTimeoutMillis: 0 };
}
