import pg from 'pg';
import { startOn, type Bench } from './bench.js';
import { atMost, report, spread } from './figures.js';
import { Http } from './http.js';
import { CALLERS, createCharacters, forEachOf, must } from './workload.js';

const CHARACTERS = 1000;
const CEREMONIES = 30_000;
/** By this same measure. It does not depend on the machine. */
const IN_FIRST_RELEASE = 2480;

/** Of every table, with its indexes. */
async function bytesIn(url: string): Promise<number> {
  const client = new pg.Client(url);
  await client.connect();
  const { rows } = await client.query<{ bytes: string }>(
    'SELECT sum(pg_total_relation_size(relid)) AS bytes FROM pg_stat_user_tables',
  );
  await client.end();
  return Number(rows[0]?.bytes);
}

export async function storedBytes({ postgres, shrink }: Bench): Promise<void> {
  const url = await postgres.createDatabase();
  const app = await startOn(url, 'command');
  const http = new Http(app.url);
  await http.json('/v1/worlds', { id: 'bytes', ruleset: 'eldritch', seed: 'bytes' });
  const send = await http.sender('bytes');
  await createCharacters(send, CHARACTERS, CALLERS);
  const [before, count] = [await bytesIn(url), CEREMONIES / shrink];
  const ceremony = { spell: 'cure-light-wounds', rolls: { ceremony: [15] } };
  await forEachOf(
    count,
    (index) => must(send, 'PerformCeremony', { character: `c${index % CHARACTERS}`, ...ceremony }),
    CALLERS,
  );
  const each = [((await bytesIn(url)) - before) / count];
  report(
    'Bytes stored for a ceremony, with its key and indexes',
    spread(each, ' bytes'),
    `release 0.1.0: ${spread([IN_FIRST_RELEASE], ' bytes')}`,
    atMost(0.5, each, [IN_FIRST_RELEASE]),
  );
  await http.close();
  await app.stop();
}
