import { expect, it } from '@jest/globals';
import pg from 'pg';
import { startPostgres } from '../services/index.js';
import { describeWith } from '../services/needs.fixture.js';
import { runProgram } from '../services/programs.js';
import { inRepository } from '../services/repository.js';

const migrate = (env: Record<string, string>) =>
  runProgram(process.execPath, [inRepository('dist/apps/migrate/main.js')], { env });

describeWith(['postgres'], 'the migration step', () => {
  it('makes the schema and ends, and fails on that of a newer Leyline', async () => {
    const postgres = await startPostgres();
    const env = { DATABASE_URL: postgres.url };
    expect(await migrate(env)).toContain('The schema is up to date');

    const client = new pg.Client(postgres.url);
    await client.connect();
    expect((await client.query('SELECT * FROM events')).rows).toEqual([]);
    await client.query(
      `INSERT INTO leyline_migrations (timestamp, name) VALUES (9999999999999, 'Later9999999999999')`,
    );
    await client.end();
    await expect(migrate(env)).rejects.toThrow('Leyline cannot migrate. A newer Leyline');
    await postgres.stop();
  }, 180_000);
});
