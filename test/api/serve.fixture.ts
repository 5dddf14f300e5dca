import { afterAll, beforeAll } from '@jest/globals';
import { guarded } from '@leyline/kernel';
import { readConfig, Rulesets, type StartedApp } from '@leyline/platform';
import { startStandalone } from '../../apps/standalone/standalone.js';
import { dataFolderFor } from '../services/embedded.js';
import { startQuickPostgres, type Postgres } from '../services/index.js';
import { findPostgres } from '../services/programs.js';
import { Api, OPERATOR_KEY } from './api.fixture.js';

export interface Served {
  readonly api: Api;
  readonly app: StartedApp;
  stop(): Promise<void>;
}

/**
 * Leyline's rulesets, and those of these files in test/rulesets, which may take their place. This thread has them
 * from the sources, as it has Leyline, and worker threads from the build.
 */
export async function withRulesets(...files: string[]): Promise<Rulesets> {
  const sources = await Promise.all(files.map((file) => import(`../rulesets/${file}.ts`)));
  return new Rulesets(
    sources.map((source) => guarded(source.default, () => undefined)),
    { urls: files.map((file) => new URL(`../../dist/test/rulesets/${file}.js`, import.meta.url).href) },
  );
}

/** Runs the standalone app inside this process, on the embedded database unless `env` names a server. */
export async function serve(env: Record<string, string> = {}, rulesets?: Rulesets): Promise<Served> {
  const folder = await dataFolderFor(env);
  const defaults = { PORT: '0', LEYLINE_LOG_LEVEL: 'error', LEYLINE_OPERATOR_KEY: OPERATOR_KEY };
  const app = await startStandalone(
    readConfig({ ...defaults, LEYLINE_DATA_DIR: folder.path, ...env }),
    rulesets,
  );
  return {
    api: new Api(app.url),
    app,
    async stop() {
      await app.stop();
      await folder.remove();
    },
  };
}

/** One server for all the tests of a file, which keep apart by each having its own world. */
export function servedForAll(env: Record<string, string> = {}, rulesets?: Rulesets): Served {
  const served = {} as Served;
  beforeAll(async () => void Object.assign(served, await serve(env, rulesets)));
  afterAll(() => served.stop());
  return served;
}

/** Two instances on one PostgreSQL server, for all the tests of a `describeWith(['postgres'])`. */
export function servedTwice(): { one: Served; other: Served; url: string } {
  const pair = {} as ReturnType<typeof servedTwice>;
  let postgres: Postgres;
  beforeAll(async () => {
    postgres = await startQuickPostgres();
    const env = { DATABASE_URL: postgres.url };
    Object.assign(pair, { one: await serve(env), other: await serve(env), url: postgres.url });
  });
  afterAll(async () => {
    await Promise.all([pair.one.stop(), pair.other.stop()]);
    await postgres.stop();
  });
  return pair;
}

/** As `servedForAll`, but on PostgreSQL where that is installed: it starts in a fraction of PGlite's time. */
export function servedOnAnyDatabase(env: Record<string, string> = {}): Served {
  const served = {} as Served;
  let postgres: Postgres | undefined;
  beforeAll(async () => {
    postgres = findPostgres() ? await startQuickPostgres() : undefined;
    Object.assign(served, await serve({ DATABASE_URL: postgres?.url ?? '', ...env }));
  });
  afterAll(async () => {
    await served.stop();
    await postgres?.stop();
  });
  return served;
}
