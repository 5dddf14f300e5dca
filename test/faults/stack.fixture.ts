import { Api, OPERATOR_KEY } from '../api/api.fixture.js';
import {
  claimPort,
  startApp,
  startKafka,
  startPostgres,
  type App,
  type AppName,
  type Kafka,
  type Postgres,
  type Service,
} from '../services/index.js';
import { DatabaseProxy } from './database-proxy.fixture.js';
import { query } from './hold.fixture.js';
import type { Site } from './play.fixture.js';
import { administer, TOPIC, Witness } from './witness.fixture.js';

/** Shorter than the defaults, so that the suite is. */
const IMPATIENT = { KAFKA_SESSION_TIMEOUT_MS: '3000', LEYLINE_STALL_SECONDS: '3' };

/** The sum of a metric's samples. `labels` is text that a sample's labels must hold. */
export async function metric(app: App, name: string, labels = ''): Promise<number | undefined> {
  const { text } = await new Api(app.url).request('GET', '/metrics');
  const samples = [...text.matchAll(new RegExp(`^${name}(\\{.*\\})? (\\S+)$`, 'gm'))];
  const values = samples.filter((sample) => (sample[1] ?? '').includes(labels)).map((sample) => sample[2]);
  return values.length > 0 ? values.reduce((sum, value) => sum + Number(value), 0) : undefined;
}

export async function projectedFrom(source: 'kafka' | 'log', projector: App): Promise<number> {
  return (await metric(projector, 'leyline_projected_events_total', `source="${source}"`)) ?? 0;
}

export async function readiness({ url }: App): Promise<number> {
  return (await new Api(url).request('GET', '/health/ready')).status;
}

/** The separate apps, each a process, on a throwaway PostgreSQL and Kafka. */
export class Stack {
  postgres: Postgres;
  kafka: Kafka;
  proxy: DatabaseProxy;
  witness: Witness;
  /** The last words of each process that ended without being told to. */
  readonly deaths: string[] = [];
  private readonly started: { name: AppName; app: App }[] = [];
  private env: Record<string, string>;

  async start(names: readonly AppName[]): Promise<void> {
    // The port is claimed here, so that it stays ours while one broker gives way to another.
    const { port } = await claimPort();
    this.postgres = await startPostgres();
    this.proxy = new DatabaseProxy(this.postgres.port);
    this.env = {
      ...IMPATIENT,
      DATABASE_URL: await this.proxy.open(this.postgres.url),
      KAFKA_BROKERS: `127.0.0.1:${port}`,
      LEYLINE_OPERATOR_KEY: OPERATOR_KEY,
    };
    // The apps do not wait for the broker, any more than they would under an orchestrator.
    [this.kafka] = await Promise.all([startKafka({ port }), ...names.map((name) => this.add(name))]);
    this.witness = new Witness(this.kafka.brokers);
  }

  async stop(): Promise<void> {
    await Promise.all(this.apps().map((app) => app.crash().then(() => app.stop())));
    await Promise.all([this.proxy?.close(), this.postgres?.stop(), this.kafka?.stop()]);
  }

  async add(name: AppName, env?: Record<string, string>): Promise<App> {
    const app = await startApp(name, { ...this.env, ...env });
    app.onExit(({ requested }) => void (requested || this.deaths.push(app.output().slice(-4000))));
    this.started.push({ name, app });
    return app;
  }

  /** Stops an app in good order, and resolves to its exit code. */
  remove(app: App): Promise<number | null> {
    this.started.splice(this.apps().indexOf(app), 1);
    return app.stop();
  }

  apps(name?: AppName): App[] {
    return this.started.filter((each) => each.name === (name ?? each.name)).map(({ app }) => app);
  }

  app(name: AppName): App {
    return this.apps(name)[0];
  }

  operator(name: AppName): Api {
    return new Api(this.app(name).url);
  }

  get site(): Site {
    const urls = (name: AppName) => this.apps(name).map(({ url }) => url);
    return { command: urls('command'), query: urls('query'), chronicle: urls('chronicle') };
  }

  /** Asks the database itself, past the proxy. */
  sql(text: string, values?: unknown[]): Promise<any[]> {
    return query(this.postgres.url, text, values);
  }

  async deleteTopic(): Promise<void> {
    await administer(this.kafka.brokers, (admin) => admin.deleteTopics({ topics: [TOPIC], timeout: 25_000 }));
    this.witness = new Witness(this.kafka.brokers);
  }

  /** Puts a broker that has never held anything at the address of the old one. */
  async replaceBroker(): Promise<void> {
    await this.kafka.stop();
    this.kafka = await startKafka({ port: this.kafka.port });
    this.witness = new Witness(this.kafka.brokers);
  }

  /** Starts whatever is down, so that a scenario which failed halfway does not fail the next. */
  async mend(): Promise<void> {
    this.proxy.mend();
    const revive = (service: Service) => (service.running ? service.thaw() : service.restart());
    await Promise.all([this.postgres, this.kafka].map(revive));
    await Promise.all(this.apps().map(revive));
  }
}
