import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import kafkajs from 'kafkajs';
import { kafkaClassPath } from './maven.js';
import { claimPort, LOOPBACK, portOrClaim, requireFree } from './ports.js';
import { findJava, notInstalled, runProgram } from './programs.js';
import { Service, type Launch } from './service.js';
import { tempFolder } from './temp-folder.js';

const JVM_FLAGS = [
  '-Xms64m',
  '-Xmx512m',
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  // The JVM's counters are a file in /tmp, which a killed broker would leave.
  '-XX:-UsePerfData',
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
];

const LONE_BROKER = {
  'process.roles': 'broker,controller',
  'node.id': '1',
  'controller.listener.names': 'CONTROLLER',
  'auto.create.topics.enable': 'false',
  'group.initial.rebalance.delay.ms': '0',
  'group.min.session.timeout.ms': '500',
  'offsets.topic.num.partitions': '1',
  'offsets.topic.replication.factor': '1',
  'transaction.state.log.num.partitions': '1',
  'transaction.state.log.replication.factor': '1',
  'transaction.state.log.min.isr': '1',
  'log.cleaner.dedupe.buffer.size': String(4 << 20),
  // After a crash the controller turns the broker away until its old session has run out.
  'broker.session.timeout.ms': '4000',
  'broker.heartbeat.interval.ms': '250',
};

export interface KafkaOptions {
  /** The port of the plaintext listener; by default, a free one. */
  port?: number;
  /** The ports of further listeners, by protocol. Take them from `claimPort()`. */
  listeners?: Partial<Record<'SSL' | 'SASL_PLAINTEXT' | 'SASL_SSL', number>>;
  /** Broker properties, over the launcher's own. */
  properties?: Record<string, string>;
}

export class Kafka extends Service {
  readonly brokers: string[];

  constructor(
    launch: Launch,
    readonly port: number,
  ) {
    super(launch);
    this.brokers = [addressOf(port)];
  }
}

/** Starts a throwaway Apache Kafka: one node that is both broker and KRaft controller. */
export async function startKafka({ port, listeners, properties }: KafkaOptions = {}): Promise<Kafka> {
  const java = findJava() ?? notInstalled('Java');
  const classPath = await kafkaClassPath();
  const [broker, controller] = await Promise.all([portOrClaim(port), claimPort()]);
  const folder = tempFolder('kafka');
  const file = join(folder.path, 'server.properties');
  const jvm = [...JVM_FLAGS, `-Djava.io.tmpdir=${folder.path}`];
  const options = { cwd: folder.path, env: { ...process.env, CLASSPATH: classPath } };
  const release = async (): Promise<void> => {
    await folder.remove();
    broker.release();
    controller.release();
  };

  const endpoints = Object.entries({ PLAINTEXT: broker.port, ...listeners, CONTROLLER: controller.port })
    .map(([name, number]) => `${name}://${addressOf(number)}`)
    .join(',');
  const configuration = {
    ...LONE_BROKER,
    listeners: endpoints,
    'advertised.listeners': endpoints,
    'listener.security.protocol.map': [
      'CONTROLLER:PLAINTEXT',
      ...['PLAINTEXT', ...Object.keys(listeners ?? {})].map((protocol) => `${protocol}:${protocol}`),
    ].join(','),
    'controller.quorum.voters': `1@${addressOf(controller.port)}`,
    'log.dirs': join(folder.path, 'logs'),
    ...properties,
  };
  try {
    await writeFile(file, propertiesFile(configuration));
    // Joined to its flag, because an id may begin with a dash.
    const format = ['format', `--cluster-id=${randomBytes(16).toString('base64url')}`, '--config', file];
    await runProgram(java, [...jvm, 'kafka.tools.StorageTool', ...format], options);
  } catch (failure) {
    await release();
    throw failure;
  }

  const launch: Launch = {
    name: 'Kafka',
    command: java,
    args: [...jvm, 'kafka.Kafka', file],
    options,
    prepare: () => requireFree(broker.port),
    probe: () => requireBroker(addressOf(broker.port)),
    // An orderly shutdown takes seconds, to save logs that are about to be removed.
    stopSignal: 'SIGKILL',
    release,
  };
  return new Kafka(launch, broker.port).start();
}

function addressOf(port: number): string {
  return `${LOOPBACK}:${port}`;
}

function propertiesFile(properties: Record<string, string>): string {
  return Object.entries(properties)
    .map(([name, value]) => `${name}=${value.replaceAll('\\', '\\\\').replaceAll('\n', '\\n')}\n`)
    .join('');
}

/** Joins no group, so that the first consumer meets a broker as new as it would in production. */
async function requireBroker(address: string): Promise<void> {
  const admin = new kafkajs.Kafka({
    brokers: [address],
    logLevel: kafkajs.logLevel.NOTHING,
    requestTimeout: 5000,
    retry: { retries: 0 },
  }).admin();
  try {
    await admin.connect();
    const { brokers } = await admin.describeCluster();
    if (brokers.length === 0) throw new Error('The controller has not yet admitted the broker.');
  } finally {
    await admin.disconnect();
  }
}
