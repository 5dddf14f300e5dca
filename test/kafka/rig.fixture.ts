import { readConfig, startApp, type StartedApp } from '@leyline/platform';
import kafkajs from 'kafkajs';
import pg from 'pg';
import { COMMAND } from '../../apps/command/app.js';
import { PEASANT } from '../../libs/rulesets/eldritch/sheets.fixture.js';
import { Api, OPERATOR_KEY, type World } from '../api/api.fixture.js';
import { claimPort, eventually, startKafka, startPostgres, tempFolder } from '../services/index.js';
import type { Kafka, Postgres } from '../services/index.js';
import { BareClient, PATIENCE, type Heard } from './bare-client.fixture.js';
import { selfSigned } from './certificates.fixture.js';

export const RATE = 100;

export const peasant = (id: string) => ({ ...PEASANT, id });
export const corrupt = (character: string, points = 1) => ({ character, points, reason: 'A test' });

/** A broker, a database, the command app and a game server, which all the tests of commands share. */
export class Rig {
  kafka!: Kafka;
  postgres!: Postgres;
  env!: Record<string, string>;
  strangerCertFile!: string;
  api!: Api;
  bare!: BareClient;
  private app: StartedApp | undefined;

  /** Leyline reaches the broker over TLS, with a certificate of its own and SASL. The test's clients use plain text. */
  async start(): Promise<void> {
    const { path } = tempFolder('certificates');
    const [broker, client, stranger] = await Promise.all(
      ['broker', 'client', 'stranger'].map((name) => selfSigned(path, name)),
    );
    this.strangerCertFile = stranger.certFile;
    const { port } = await claimPort();
    const properties = {
      'sasl.enabled.mechanisms': 'PLAIN',
      'listener.name.sasl_ssl.plain.sasl.jaas.config':
        'org.apache.kafka.common.security.plain.PlainLoginModule required user_leyline="open-sesame";',
      'listener.name.sasl_ssl.ssl.client.auth': 'required',
      'ssl.keystore.type': 'PEM',
      'ssl.keystore.key': broker.key,
      'ssl.keystore.certificate.chain': broker.cert,
      'ssl.truststore.type': 'PEM',
      'ssl.truststore.certificates': client.cert,
    };
    [this.kafka, this.postgres] = await Promise.all([
      startKafka({ listeners: { SASL_SSL: port }, properties }),
      startPostgres(),
    ]);
    this.env = {
      PORT: '0',
      LEYLINE_OPERATOR_KEY: OPERATOR_KEY,
      LEYLINE_LOG_LEVEL: 'silent',
      LEYLINE_RATE_LIMIT: String(RATE),
      LEYLINE_STALL_SECONDS: '2',
      DATABASE_URL: this.postgres.url,
      KAFKA_BROKERS: `127.0.0.1:${port}`,
      KAFKA_PARTITIONS: '2',
      KAFKA_TLS_CA_FILE: broker.certFile,
      KAFKA_TLS_CERT_FILE: client.certFile,
      KAFKA_TLS_KEY_FILE: client.keyFile,
      KAFKA_SASL_MECHANISM: 'plain',
      KAFKA_SASL_USERNAME: 'leyline',
      KAFKA_SASL_PASSWORD: 'open-sesame',
    };
    await this.startApp();
    this.bare = new BareClient(this.kafka.brokers);
    await this.bare.connect();
  }

  async stop(): Promise<void> {
    await this.stopApp();
    await Promise.all([this.kafka?.stop(), this.postgres?.stop()]);
  }

  async startApp(): Promise<void> {
    this.app = await startApp(COMMAND, readConfig(this.env));
    this.api = new Api(this.app.url);
  }

  async stopApp(): Promise<void> {
    await this.app?.stop();
    this.app = undefined;
  }

  async whileStopped(meanwhile: () => Promise<unknown>): Promise<void> {
    await this.stopApp();
    await meanwhile().finally(() => this.startApp());
  }

  async judgeOfNewWorld(): Promise<World> {
    const world = await this.api.createWorld();
    await world.send('CreateCharacter', peasant('ann'));
    return world.as('judge');
  }

  async metric(name: string): Promise<number> {
    const { text } = await this.api.request('GET', '/metrics');
    return Number(new RegExp(`^${name} (.+)$`, 'm').exec(text)?.[1]);
  }

  async untilReadiness(status: number, detail = /^/): Promise<void> {
    await eventually(async () => {
      const answer = await this.api.request('GET', '/health/ready');
      return answer.status === status && detail.test(answer.text);
    }, PATIENCE);
  }

  async deadLettersOf(key: string | undefined, count: number): Promise<Heard[]> {
    const found = () => this.bare.deadLetters.filter((letter) => letter.key === key);
    await eventually(() => found().length >= count, PATIENCE);
    return found();
  }

  async sql(text: string): Promise<object[]> {
    const client = new pg.Client(this.postgres.url);
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }

  /** Puts every other setting of the topic back to the broker's. */
  async configure(name: string, settings: Record<string, string>): Promise<void> {
    const configEntries = Object.entries(settings).map(([name, value]) => ({ name, value }));
    const resources = [{ type: kafkajs.ConfigResourceTypes.TOPIC, name, configEntries }];
    await this.bare.admin.alterConfigs({ validateOnly: false, resources });
    await eventually(async () => {
      const now = await this.settingsOf(name);
      return configEntries.every(({ name, value }) => now[name] === value);
    });
  }

  async settingsOf(name: string): Promise<Record<string, string>> {
    const resources = [{ type: kafkajs.ConfigResourceTypes.TOPIC, name }];
    const described = await this.bare.admin.describeConfigs({ includeSynonyms: false, resources });
    return Object.fromEntries(
      described.resources[0].configEntries.map((each) => [each.configName, each.configValue]),
    );
  }
}
