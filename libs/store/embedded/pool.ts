import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import pg from 'pg';
import type { Instance } from './instance.js';
import type { Supervisor } from './supervisor.js';

interface Statement {
  readonly text: string;
  readonly values?: unknown[];
}

/**
 * Settings that make a `pg` pool run on PGlite. PGlite is one session, so the pool has one client, and
 * leases it in order of arrival: that is what keeps concurrent transactions apart.
 */
export function embeddedPool(supervisor: Supervisor): object {
  /** It ends with its instance, so that a transaction never goes on in the next. */
  class EmbeddedClient extends EventEmitter {
    private instance: Instance | undefined;

    /** The pool discards a client without this. */
    get _queryable(): boolean {
      return this.instance?.hasCrashed === false;
    }

    connect(connected: (error?: unknown) => void): void {
      supervisor.running().then((instance) => {
        this.instance = instance;
        connected();
      }, connected);
    }

    end(ended?: () => void): void {
      if (ended) process.nextTick(ended);
    }

    async query(statement: string | Statement, parameters?: unknown[]): Promise<object> {
      const { text, values = parameters } = typeof statement === 'string' ? { text: statement } : statement;
      if (!this.instance) throw new Error('The client is not connected.');
      // PGlite never yields by itself, so a run of queries would starve the sockets.
      await setImmediate();
      try {
        const result = await this.instance.query(text, values);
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
