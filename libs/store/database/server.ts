import pg from 'pg';
import { connectionSettings, PLANNER_SETTINGS, QuietClient, sessionSettings } from './connection.js';
import { Database } from './database.js';
import { migrated } from './migrate.js';
import { inspectServer } from './server-checks.js';

/** The server gives up on a statement after this long. */
const STATEMENT_TIMEOUT_MS = 30_000;
const NO_TIMEOUT = 0;

function typeParsers(): pg.TypeOverrides {
  const types = new pg.TypeOverrides();
  // Positions and times pass 2^31 but never 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  // These are pg's defaults, which any other library in the process may replace.
  types.setTypeParser(pg.types.builtins.JSON, JSON.parse);
  types.setTypeParser(pg.types.builtins.JSONB, JSON.parse);
  return types;
}

/** Opens and migrates a database on a PostgreSQL server. */
export async function openPostgres(
  url: string,
  poolSize = 10,
  timeoutMs = STATEMENT_TIMEOUT_MS,
): Promise<Database> {
  const { schema } = await inspectServer(url);
  const pool = { ...connectionSettings('leyline'), Client: QuietClient, types: typeParsers(), max: poolSize };
  const connect = (settings: string, more: pg.ClientConfig = {}) =>
    Database.connect({
      url,
      pool: { ...pool, ...more, onConnect: (client: pg.ClientBase) => client.query(settings) },
    });

  // A migration may take any time, so it has a connection of its own.
  await (await migrated(await connect(sessionSettings(schema, NO_TIMEOUT)))).close();
  // The server's limit comes first: were the client alone to give up, each statement that waits on a lock
  // would keep a connection there. A statement that has no answer even then is on a dead connection.
  return connect(`${sessionSettings(schema, timeoutMs)}; ${PLANNER_SETTINGS}`, {
    query_timeout: Math.ceil(timeoutMs * 1.1),
  });
}
