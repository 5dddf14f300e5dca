import pg from 'pg';
import { until } from './patience.fixture.js';

async function connected(url: string): Promise<pg.Client> {
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  return client;
}

export async function query(url: string, text: string, values?: unknown[]): Promise<any[]> {
  const client = await connected(url);
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** An open transaction that keeps a write waiting in mid-statement, mostly by a row with the same key. */
export class Hold {
  private constructor(
    private readonly url: string,
    private readonly client: pg.Client,
    private readonly pid: number,
  ) {}

  /** Holds the commit that reaches a position in a world's log. */
  static commit(url: string, world: string, position: number): Promise<Hold> {
    return Hold.copy(
      url,
      'events',
      { position, stream: 'hold' },
      'world = (SELECT key FROM worlds WHERE id = $2)',
      world,
    );
  }

  /** Holds the step of a projection that first writes a character to a read model. */
  static view(url: string, model: number, character: string): Promise<Hold> {
    return Hold.copy(url, 'views', { model }, `kind = 'character' AND id = $2`, character);
  }

  /** Holds every write to a table. */
  static async table(url: string, table: string): Promise<Hold> {
    const client = await connected(url);
    const { rows } = await client.query('SELECT pg_backend_pid() AS pid');
    await client.query(`BEGIN; LOCK ${table} IN EXCLUSIVE MODE`);
    return new Hold(url, client, rows[0].pid);
  }

  private static async copy(url: string, table: string, changes: object, where: string, value: string) {
    const client = await connected(url);
    await client.query('BEGIN');
    const { rows } = await client.query(
      `INSERT INTO ${table} SELECT (json_populate_record(original, $1)).* FROM ${table} AS original
       WHERE ${where} LIMIT 1 RETURNING pg_backend_pid() AS pid`,
      [changes, value],
    );
    return new Hold(url, client, rows[0].pid);
  }

  /** Waits until a statement has been held for so long. */
  async struck(seconds = 0): Promise<void> {
    const longEnough = `now() - query_start >= interval '${seconds} seconds'`;
    await until(async () => (await this.held(`SELECT pid`, longEnough)).length > 0);
  }

  /** Rolls back the statement that is held. Left alone it commits on release, even if its app is dead. */
  async abort(): Promise<void> {
    await this.held('SELECT pg_terminate_backend(pid, 60000)');
  }

  release(): Promise<void> {
    return this.client.end();
  }

  private held(select: string, condition = 'true'): Promise<unknown[]> {
    const text = `${select} FROM pg_stat_activity WHERE $1 = ANY (pg_blocking_pids(pid)) AND ${condition}`;
    return query(this.url, text, [this.pid]);
  }
}
