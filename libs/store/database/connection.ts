import pg from 'pg';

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

export function typeParsers(): pg.TypeOverrides {
  const types = new pg.TypeOverrides();
  // Positions and times pass 2^31 but never 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  // These are pg's defaults, which any other library in the process may replace.
  types.setTypeParser(pg.types.builtins.JSON, JSON.parse);
  types.setTypeParser(pg.types.builtins.JSONB, JSON.parse);
  return types;
}

export function connectionSettings(name: string): pg.ClientConfig {
  return {
    fallback_application_name: name,
    connectionTimeoutMillis: 5000,
    keepAlive: true,
    // The system's own delay is two hours.
    keepAliveInitialDelayMillis: 10_000,
  };
}

/**
 * Every statement here is written for one index. Statistics know nothing of a new world, and the planner
 * would fetch and sort all that remains of it for each page.
 */
export const PLANNER_SETTINGS = 'SET enable_bitmapscan = off; SET enable_seqscan = off; SET jit = off';

/**
 * What Leyline relies on, whatever the server, the database or the role would set. These are statements
 * because PgBouncer turns away a client that sends them as startup parameters.
 */
export function sessionSettings(schema: string, statementTimeoutMs: number): string {
  return `
    SET search_path = ${pg.escapeIdentifier(schema)};
    SET statement_timeout = ${statementTimeoutMs};
    SET default_transaction_isolation = 'read committed';
    -- The only style that pg reads.
    SET DateStyle = ISO;
    -- A process that freezes inside a transaction must not hold a world's lock for ever.
    SET idle_in_transaction_session_timeout = '15s';
    -- Every other level waits for the disk too. Which replicas to wait for is the operator's choice.
    SELECT set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false)`;
}
