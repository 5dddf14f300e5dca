import { existsSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { dataFolderFor } from './embedded.js';
import { LOOPBACK, portOrClaim, requireFree } from './ports.js';
import { environmentWithout } from './programs.js';
import { inRepository } from './repository.js';
import { Service, type Launch } from './service.js';
import { tempFolder } from './temp-folder.js';

// Jest sets NODE_ENV=test, under which kafkajs retries otherwise than it does in production.
const NOT_INHERITED = /^(DATABASE_URL|HOST|PORT|NODE_ENV)$|^(KAFKA_|LEYLINE_)/;

// The benchmark's apps start just as a user's do.
const IS_SPEC = process.env.JEST_WORKER_ID !== undefined;

export type AppName =
  'standalone' | 'command' | 'relay' | 'projector' | 'query' | 'chronicle' | 'timekeeper' | 'gateway';

export class App extends Service {
  constructor(
    launch: Launch,
    readonly url: string,
    readonly dataFolder: string,
  ) {
    super(launch);
  }
}

/**
 * Starts a built app, configured by `env` alone. Unless `env` names them, it gets a free port on
 * loopback and a data folder that lasts until `stop()`.
 */
export async function startApp(name: AppName, env: Record<string, string> = {}): Promise<App> {
  const main = inRepository('dist/apps', name, 'main.js');
  if (!existsSync(main)) throw new Error(`${main} does not exist. Run npm run build.`);

  const host = env.HOST ?? LOOPBACK;
  const claim = await portOrClaim(env.PORT === undefined ? undefined : Number(env.PORT));
  const folder = name === 'standalone' && IS_SPEC ? await dataFolderFor(env) : tempFolder(name);
  const dataFolder = env.LEYLINE_DATA_DIR ?? folder.path;
  const url = `http://${isIPv6(host) ? `[${host}]` : host}:${claim.port}`;
  const own = { HOST: host, PORT: String(claim.port), LEYLINE_DATA_DIR: dataFolder };
  const launch: Launch = {
    name: `The ${name} app`,
    command: process.execPath,
    args: [main],
    options: { env: { ...environmentWithout(NOT_INHERITED), ...own, ...env } },
    // Otherwise another server on the port could pass the probe for an app that is about to fail.
    prepare: () => requireFree(claim.port, host),
    probe: () => requireReady(url),
    stopSignal: 'SIGTERM',
    async release() {
      await folder.remove();
      claim.release();
    },
  };
  return new App(launch, url, dataFolder).start();
}

async function requireReady(url: string): Promise<void> {
  const response = await fetch(`${url}/health/ready`, {
    headers: { connection: 'close' },
    signal: AbortSignal.timeout(5000),
  });
  const body = await response.text();
  if (response.status !== 200) throw new Error(`/health/ready answered ${response.status} ${body}`);
}
