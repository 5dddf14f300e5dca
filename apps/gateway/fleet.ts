import { createHash } from 'node:crypto';
import type { Config } from '@leyline/platform';
import { COMMAND } from '../command/app.js';
import { Instance } from './instance.js';
import { SERVING_APPS } from './route-table.js';

/** A relay, projector or timekeeper: it has no routes, only health and metrics. */
const WORKER = 'worker';

/** Rendezvous hashing: every gateway agrees, and an instance that comes or goes moves only its own worlds. */
function inOrderFor(world: string, instances: readonly Instance[]): Instance[] {
  if (instances.length === 1) return [...instances];
  const weightOf = ({ url }: Instance) => createHash('sha256').update(`${world} ${url}`).digest();
  return instances
    .map((instance) => ({ instance, weight: weightOf(instance) }))
    .sort((a, b) => a.weight.compare(b.weight))
    .map(({ instance }) => instance);
}

/** Nothing, as soon as one of them proves ready: a frozen one must not hold the answer up. */
function faultOfAll(instances: readonly Instance[]): Promise<string | undefined> {
  return new Promise((resolve) => {
    const faults: string[] = [];
    for (const instance of instances) {
      void instance.check().then((fault) => {
        if (fault === undefined) resolve(undefined);
        else if (faults.push(fault) === instances.length) resolve([...new Set(faults)].join(' '));
      });
    }
  });
}

/** The processes behind the gateway. */
export class Fleet {
  readonly instances: readonly Instance[];
  private readonly turns = new Map<string, number>();

  constructor(config: Config) {
    const stallMs = config.LEYLINE_STALL_SECONDS * 1000;
    const apps = [...SERVING_APPS, { name: WORKER, variable: 'LEYLINE_WORKER_URLS' } as const];
    this.instances = apps.flatMap(({ name, variable }) =>
      [...new Set(config[variable])].map((url) => new Instance(name, url, stallMs)),
    );
  }

  /**
   * Where to send a request, best first. One that seems unready is still tried when no other is left. In an upgrade the
   * newer come first: once one has written to a world, the older cannot.
   */
  candidates(apps: readonly string[], world?: string): Instance[] {
    const all = apps.flatMap((app) => {
      const instances = this.instances.filter((instance) => instance.app === app);
      return app === COMMAND.name && world !== undefined
        ? inOrderFor(world, instances)
        : this.inTurn(app, instances);
    });
    return all.sort((a, b) => Number(b.ready) - Number(a.ready) || b.generation - a.generation);
  }

  /** All is well while each serving app has one ready instance, and every worker is ready. */
  async faults(): Promise<string[]> {
    const of = (app: string) => this.instances.filter((instance) => instance.app === app);
    const groups = [
      ...SERVING_APPS.map(({ name }) => ({ title: `The ${name} app`, instances: of(name) })),
      ...of(WORKER).map((worker, index) => ({ title: `Worker ${index + 1}`, instances: [worker] })),
    ];
    const faults = await Promise.all(
      groups.map(async ({ title, instances }) => {
        const fault = await faultOfAll(instances);
        return fault === undefined ? [] : [`${title} is not ready. ${fault}`];
      }),
    );
    return faults.flat();
  }

  watch(): void {
    for (const instance of this.instances) instance.watch();
  }

  async close(): Promise<void> {
    await Promise.all(this.instances.map((instance) => instance.close()));
  }

  private inTurn(app: string, instances: readonly Instance[]): Instance[] {
    const turn = ((this.turns.get(app) ?? 0) + 1) % instances.length;
    this.turns.set(app, turn);
    return [...instances.slice(turn), ...instances.slice(0, turn)];
  }
}
