import { join } from 'node:path';
import { expect } from '@jest/globals';
import { startPostgres, tempFolder, type Postgres } from '../services/index.js';
import { runProgram } from '../services/programs.js';
import { untilNoLag } from './audit.fixture.js';
import { query } from './hold.fixture.js';
import { until } from './patience.fixture.js';
import { metric, type Stack } from './stack.fixture.js';
import type { Fault } from './trial.fixture.js';

/** Dumps the stack's database, and restores it into a new cluster. */
async function restoredCopy({ postgres }: Stack): Promise<Postgres> {
  const folder = tempFolder('backup');
  const file = join(folder.path, 'leyline.dump');
  const [copy] = await Promise.all([
    startPostgres(),
    runProgram(postgres.bin('pg_dump'), ['--format=custom', `--file=${file}`, postgres.url]),
  ]);
  await runProgram(copy.bin('pg_restore'), ['--exit-on-error', `--dbname=${copy.url}`, file]);
  await folder.remove();
  const identity = ({ url }: Postgres) => query(url, 'SELECT system_identifier FROM pg_control_system()');
  expect(await identity(copy)).not.toEqual(await identity(postgres));
  return copy;
}

async function moveTo(stack: Stack, copy: Postgres): Promise<void> {
  await stack.postgres.stop();
  stack.postgres = copy;
  stack.proxy.target = copy.port;
}

export const RESTORES: Fault[] = [
  {
    name: 'pg_dump in the middle of an advance, and a restore into a new cluster',
    slow: true,
    changesSeed: true,
    reachesBack: true,
    async strike(trial) {
      const { stack, play, busy } = trial;
      const hold = await trial.midAdvance();
      stack.proxy.down = true;
      stack.proxy.cutAll();
      await hold.abort();
      await hold.release();
      const appsConnected = `SELECT FROM pg_stat_activity WHERE application_name LIKE 'leyline%'`;
      await until(async () => expect(await stack.sql(appsConnected)).toEqual([]));

      await moveTo(stack, await restoredCopy(stack));
      expect(await stack.sql('SELECT FROM jobs WHERE running')).toHaveLength(1);
      stack.proxy.mend();
      await play.progress(busy);
      await play.start([await play.found()]);
    },
  },
  {
    name: 'a restore of an older backup, while the topic holds events that the backup lacks',
    reachesBack: true,
    async strike({ stack, play, busy }) {
      // With the projector down, the events that will be lost are still ahead of it in the topic.
      await stack.app('projector').crash();
      const copy = await restoredCopy(stack);
      await play.progress(busy);
      await stack.app('query').crash();
      await play.stop();
      await until(async () => expect(await metric(stack.app('relay'), 'leyline_relay_lag_events')).toBe(0));
      await Promise.all(stack.apps().map((app) => app.crash()));
      await moveTo(stack, copy);

      const heads = await stack.sql('SELECT id, position::integer FROM worlds JOIN heads ON world = key');
      const headOf = new Map(heads.map(({ id, position }) => [id, position]));
      const { entries } = play.ledger;
      play.ledger.entries = entries.filter(({ world, reply }) => !(reply?.position > headOf.get(world)));
      expect(play.ledger.entries.length).toBeLessThan(entries.length);

      await stack.mend();
      await play.start(busy);
      await play.progress(busy);
      await play.stop();
      await untilNoLag(stack);

      // Positions have been used twice. The audit finds out whether an id has.
      await stack.witness.catchUp();
      for (const world of busy)
        expect(stack.witness.events.get(world)[headOf.get(world)]).toContain('SeedReplaced');
    },
  },
];
