import { isIPv6 } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { BadConfiguration, OperatorKey, type Config } from '@leyline/platform';
import { claimPort, startKafka, startPostgres, type Service } from '../services/index.js';
import { LOOPBACK, requireFree } from '../services/ports.js';
import { appProcess } from './app-process.js';
import type { Supervisor } from './supervisor.js';

/** Each app, and the variable by which the gateway knows it. The timekeeper must follow command. */
const APPS = {
  command: 'LEYLINE_COMMAND_URLS',
  relay: 'LEYLINE_WORKER_URLS',
  projector: 'LEYLINE_WORKER_URLS',
  timekeeper: 'LEYLINE_WORKER_URLS',
  query: 'LEYLINE_QUERY_URLS',
  chronicle: 'LEYLINE_CHRONICLE_URLS',
};

const TIERS = { servers: 0, apps: 1, gateway: 2 };
const SAY_WHY_EVERY_MS = 30_000;

/** Starts what is needed, and resolves to what a person at the terminal should know once all of it is ready. */
export async function startCluster(config: Config, supervisor: Supervisor): Promise<string> {
  const { HOST } = config;
  const port = config.PORT || (await claimPort()).port;
  await requireFree(port, HOST).catch((error: unknown) => {
    throw new BadConfiguration(`HOST and PORT cannot be listened on. Set others. ${String(error)}`);
  });
  const { file } = OperatorKey.load(config);

  const server = async <Server extends Service>(name: string, start: () => Promise<Server>) => {
    const service = await start();
    supervisor.keep(name, service, TIERS.servers);
    return service;
  };
  const [DATABASE_URL, brokers] = await Promise.all([
    config.DATABASE_URL ?? server('postgres', startPostgres).then(({ url }) => url),
    config.KAFKA_BROKERS ?? server('kafka', startKafka).then((kafka) => kafka.brokers),
  ]);
  const servers = { DATABASE_URL, KAFKA_BROKERS: brokers.join(',') };

  let refusal: string | undefined;
  const app = async (name: string, tier: number, env: Record<string, string>) => {
    const service = appProcess(name, env);
    // An app that ends itself during the first start has found its configuration bad, and would do so again.
    service.onExit(({ code }) => {
      if (code) refusal ??= `The ${name} app would not start; its reason is above.`;
    });
    supervisor.keep(name, await service.start(), tier);
  };

  const urls: Record<string, string> = {};
  for (const [name, variable] of Object.entries(APPS)) {
    const own = (await claimPort()).port;
    urls[variable] = [urls[variable] ?? [], `http://${LOOPBACK}:${own}`].flat().join(',');
    const address = { HOST: LOOPBACK, PORT: String(own), LEYLINE_TRUSTED_PROXIES: 'loopback' };
    await app(name, TIERS.apps, { ...servers, ...urls, ...address });
  }
  await app('gateway', TIERS.gateway, { ...urls, HOST, PORT: String(port) });

  const url = `http://${isIPv6(HOST) ? `[${HOST}]` : HOST}:${port}`;
  await untilReady(url, () => refusal);
  const throwaway = (given: unknown, address: string) =>
    given === undefined ? `${address} (throwaway: gone when the cluster stops)` : undefined;
  return `
Leyline is serving at ${url}
  Operator key   ${file ?? 'as set in LEYLINE_OPERATOR_KEY'}
  API reference  ${url}/docs
  PostgreSQL     ${throwaway(config.DATABASE_URL, DATABASE_URL) ?? 'as set in DATABASE_URL'}
  Kafka          ${throwaway(config.KAFKA_BROKERS, servers.KAFKA_BROKERS) ?? servers.KAFKA_BROKERS}
`;
}

async function untilReady(url: string, refusal: () => string | undefined): Promise<void> {
  let saidAt = Date.now();
  for (;;) {
    const reason = refusal();
    if (reason !== undefined) throw new BadConfiguration(reason);
    const answer = await fetch(`${url}/health/ready`).catch(() => undefined);
    const problem = await answer?.text().catch(() => undefined);
    if (answer?.ok) return;
    if (Date.now() - saidAt > SAY_WHY_EVERY_MS) {
      console.log(`Not ready yet: ${problem ?? 'the gateway does not answer'}`);
      saidAt = Date.now();
    }
    await sleep(250);
  }
}
