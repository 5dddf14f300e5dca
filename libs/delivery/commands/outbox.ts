import kafkajs, { type ICustomPartitioner, type Kafka, type Message, type Producer } from 'kafkajs';
import { LARGEST_RECORD } from './reply.js';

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

/** Publishes replies and dead letters. After a failure it connects anew. */
export class Outbox {
  private producer: Promise<Producer> | undefined;

  constructor(private readonly kafka: Kafka) {}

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
    const producer = this.kafka.producer({
      createPartitioner: existingPartition,
      allowAutoTopicCreation: false,
    });
    await producer.connect();
    return producer;
  }
}
