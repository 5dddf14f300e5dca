import pg from 'pg';

/** The server gives up on a statement after this long. */
export const STATEMENT_TIMEOUT_MS = 30_000;

/**
 * A client whose connection breaks emits an error, which unheard would end the process. The pool does
 * not listen while it hands one over. Whoever uses the client hears of the fault from their statement.
 */
export class QuietClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    this.on('error', () => undefined);
  }
}

export function connectionSettings(name: string): pg.ClientConfig {
  return {
    fallback_application_name: name,
    connectionTimeoutMillis: 5000,
    keepAlive: true,
    // The system's own delay is two hours.
    keepAliveInitialDelayMillis: 10_000,
    // A process that freezes inside a transaction must not hold a world's lock for ever.
    idle_in_transaction_session_timeout: 15_000,
  };
}

/**
 * The server's limit comes first: were the client alone to give up, each statement that waits on a lock
 * would keep a connection there. A statement that has no answer even then is on a dead connection.
 */
export function timeLimits(ms: number): pg.ClientConfig {
  return { statement_timeout: ms, query_timeout: Math.ceil(ms * 1.1) };
}

/**
 * Every statement here is written for one index. Statistics know nothing of a new world, and the planner
 * would fetch and sort all that remains of it for each page.
 */
export const PLANNER_SETTINGS = 'SET enable_bitmapscan = off; SET enable_seqscan = off; SET jit = off';
