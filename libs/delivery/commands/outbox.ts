import type { Config } from '@leyline/platform';
import kafkajs, { type ICustomPartitioner, type Kafka, type Message, type Producer } from 'kafkajs';
import { COMMANDS_TOPIC, DEAD_LETTERS_TOPIC, ensureTopics, REPLIES_TOPIC } from '../kafka/topics.js';
import { LARGEST_RECORD } from './reply.js';

/** Creates whichever of the three topics are missing. */
export async function ensureCommandTopics(kafka: Kafka, config: Config): Promise<void> {
  const admin = kafka.admin();
  try {
    await admin.connect();
    if (!(await admin.listTopics()).includes(COMMANDS_TOPIC)) {
      const commands = {
        topic: COMMANDS_TOPIC,
        numPartitions: config.KAFKA_PARTITIONS,
        replicationFactor: config.KAFKA_REPLICATION_FACTOR ?? -1,
        // kafkajs reads only gzip. Unless the broker unpacks the others, one such batch stops a partition for good.
        configEntries: [{ name: 'compression.type', value: 'uncompressed' }],
      };
      await admin.createTopics({ waitForLeaders: false, topics: [commands] });
    }
    await ensureTopics(admin, [REPLIES_TOPIC, DEAD_LETTERS_TOPIC], config);
  } finally {
    await admin.disconnect();
  }
}

/** The sender of a command chooses the partition of its reply, and may name one that does not exist. */
const existingPartition: ICustomPartitioner = () => {
  const byKey = kafkajs.Partitioners.DefaultPartitioner();
  return ({ message, ...topic }) => {
    const exists = topic.partitionMetadata.some(({ partitionId }) => partitionId === message.partition);
    return byKey({ ...topic, message: exists ? message : { ...message, partition: undefined } });
  };
};

function sizeOf({ key, value, headers }: Message): number {
  const RECORD_OVERHEAD = 128;
  const parts = [key, value, ...Object.values(headers ?? {}).flat()];
  return parts.reduce((bytes, part) => bytes + Buffer.byteLength(part ?? ''), RECORD_OVERHEAD);
}

function* inBatches(messages: readonly Message[]): Generator<Message[]> {
  let batch: Message[] = [];
  let bytes = 0;
  for (const message of messages) {
    const size = sizeOf(message);
    if (batch.length > 0 && bytes + size > LARGEST_RECORD) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(message);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}

/** Publishes replies and dead letters. After a failure it connects anew, and creates a topic that is gone. */
export class Outbox {
  private producer: Promise<Producer> | undefined;

  constructor(
    private readonly kafka: Kafka,
    private readonly config: Config,
  ) {}

  async send(topic: string, messages: readonly Message[]): Promise<void> {
    for (const batch of inBatches(messages)) {
      const producer = (this.producer ??= this.connect());
      try {
        await (await producer).send({ topic, messages: batch, acks: -1, timeout: 10_000 });
      } catch (error) {
        if (this.producer === producer) await this.close();
        throw error;
      }
    }
  }

  async close(): Promise<void> {
    const { producer } = this;
    this.producer = undefined;
    await producer?.then((connected) => connected.disconnect()).catch(() => undefined);
  }

  private async connect(): Promise<Producer> {
    await ensureCommandTopics(this.kafka, this.config);
    const producer = this.kafka.producer({
      createPartitioner: existingPartition,
      allowAutoTopicCreation: false,
    });
    await producer.connect();
    return producer;
  }
}
