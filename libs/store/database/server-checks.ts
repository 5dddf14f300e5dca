import { connectionSettings, QuietClient } from './connection.js';
import { homeSchema } from './migrate.js';
import { classified, sqlOn, type Sql } from './sql.js';

const ANSWER_WITHIN_MS = 5000;

/** SQL_ASCII stores the bytes that it is given, and no statement here counts or folds characters. */
const ENCODINGS = ['UTF8', 'SQL_ASCII'];

async function connected<T>(url: string, work: (sql: Sql) => Promise<T>): Promise<T> {
  const settings = { ...connectionSettings('leyline'), query_timeout: ANSWER_WITHIN_MS };
  const client = new QuietClient({ ...settings, connectionString: url });
  try {
    await client.connect().catch((error: unknown) => {
      throw classified(error);
    });
    return await work(sqlOn(client));
  } finally {
    await client.end();
  }
}

async function valueOf(sql: Sql, expression: string): Promise<string> {
  const [row] = await sql.rows<{ value: string }>(`SELECT ${expression}::text AS value`);
  return row?.value ?? '';
}

async function requireUnicode(sql: Sql): Promise<void> {
  const encoding = await valueOf(sql, `current_setting('server_encoding')`);
  if (ENCODINGS.includes(encoding)) return;
  throw new Error(
    `The database's encoding is ${encoding}, which cannot hold every name. Make one with ` +
      '"createdb --encoding=UTF8 --locale=C --template=template0", and restore a dump of this one into it if it has worlds.',
  );
}

/**
 * A pooler does not say which mode it is in. In any but session mode, clients that take turns are given
 * the same server process, or one client is given several.
 */
async function requireOwnSessions(one: Sql, other: Sql): Promise<void> {
  const [ones, others] = [new Set<string>(), new Set<string>()];
  for (const sql of [one, one, other, other, one, other, one, one]) {
    (sql === one ? ones : others).add(await valueOf(sql, 'pg_backend_pid()'));
  }
  if (ones.size === 1 && others.size === 1 && new Set([...ones, ...others]).size === 2) return;
  throw new Error(
    'It leads to a pooler in transaction or statement mode, where a connection loses its settings, its prepared ' +
      'statements and its LISTEN. Set pool_mode = session for this database, or connect directly.',
  );
}

/** Refuses a database on which Leyline would start and then fail. It changes nothing. */
export function inspectServer(url: string): Promise<{ schema: string }> {
  return connected(url, async (sql) => {
    await requireUnicode(sql);
    await connected(url, (other) => requireOwnSessions(sql, other));
    return { schema: await homeSchema(sql) };
  });
}
