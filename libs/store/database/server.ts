import type pg from 'pg';
import {
  connectionSettings,
  PLANNER_SETTINGS,
  QuietClient,
  sessionSettings,
  typeParsers,
} from './connection.js';
import { Database, type ServerAddress } from './database.js';
import { migrated } from './migrate.js';
import { inspectServer } from './server-checks.js';

/** The server gives up on a statement after this long. */
const STATEMENT_TIMEOUT_MS = 30_000;
const NO_TIMEOUT = 0;
/** A new connection costs a command tens of milliseconds, and has to plan every statement again. */
const IDLE_CONNECTION_MS = 600_000;

function connect(
  address: ServerAddress,
  settings: string,
  pool: pg.PoolConfig,
  times?: SharedArrayBuffer,
): Promise<Database> {
  return Database.connect({
    times,
    url: address.url,
    pool: {
      ...connectionSettings('leyline'),
      ...pool,
      Client: QuietClient,
      types: typeParsers(),
      onConnect: (client: pg.ClientBase) => client.query(settings),
    },
    forThread: () => ({ ...address, transfer: [] }),
  });
}

/**
 * The server's limit comes first: were the client alone to give up, each statement that waits on a lock
 * would keep a connection there. A statement that has no answer even then is on a dead connection.
 */
export function connectToServer(
  address: ServerAddress,
  poolSize: number,
  times?: SharedArrayBuffer,
): Promise<Database> {
  const { schema, timeoutMs } = address;
  return connect(
    address,
    `${sessionSettings(schema, timeoutMs)}; ${PLANNER_SETTINGS}`,
    {
      max: poolSize,
      idleTimeoutMillis: IDLE_CONNECTION_MS,
      query_timeout: Math.ceil(timeoutMs * 1.1),
    },
    times,
  );
}

/** Opens and migrates a database on a PostgreSQL server. */
export async function openPostgres(
  url: string,
  poolSize = 10,
  timeoutMs = STATEMENT_TIMEOUT_MS,
): Promise<Database> {
  const { schema } = await inspectServer(url);
  const address = { url, schema, timeoutMs };
  // A migration may take any time, so it has a connection of its own.
  const migrating = await connect(address, sessionSettings(schema, NO_TIMEOUT), { max: poolSize });
  await (await migrated(migrating)).close();
  return connectToServer(address, poolSize);
}
