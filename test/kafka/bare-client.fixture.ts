import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import kafkajs, { type Admin, type Consumer, type Kafka, type Message, type Producer } from 'kafkajs';
import type { World } from '../api/api.fixture.js';
import { eventually } from '../services/index.js';

export const PATIENCE = { timeoutMs: 90_000 };

export interface Heard {
  readonly key?: string;
  readonly partition: number;
  readonly headers: Record<string, string>;
  readonly text: string;
  readonly value: any;
}

const textOf = (bytes: Buffer) => bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');

export const statusOf = ({ headers }: Heard) => Number(headers['leyline-status']);

export type Sent = Message & { readonly id: string };

/** A record as docs/kafka.md describes it. Its reply is known by the idempotency key. */
export function command(world: World, name: string, body: unknown = {}, more: object = {}): Sent {
  const value = { command: name, body, token: world.api.secret, idempotencyKey: randomUUID(), ...more };
  return { id: value.idempotencyKey, key: world.id, value: JSON.stringify(value) };
}

/** A game server that has kafkajs and nothing of Nest or Leyline. */
export class BareClient {
  readonly replies: Heard[] = [];
  readonly deadLetters: Heard[] = [];
  readonly admin: Admin;
  private readonly kafka: Kafka;
  private readonly producer: Producer;
  private readonly consumer: Consumer;

  constructor(brokers: string[]) {
    const retry = { retries: 20, initialRetryTime: 100, maxRetryTime: 1000 };
    const kafka = (this.kafka = new kafkajs.Kafka({ brokers, retry, logLevel: kafkajs.logLevel.NOTHING }));
    this.admin = kafka.admin();
    this.producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
    this.consumer = kafka.consumer({ groupId: randomUUID(), maxWaitTimeInMs: 500, retry });
  }

  async connect(): Promise<void> {
    await Promise.all([this.admin.connect(), this.producer.connect(), this.consumer.connect()]);
    const topics = ['leyline.commands.reply', 'leyline.dead-letters'];
    await eventually(
      () => this.admin.fetchTopicMetadata({ topics: [...topics, 'leyline.commands'] }),
      PATIENCE,
    );
    await this.consumer.subscribe({ topics, fromBeginning: true });
    await this.consumer.run({
      eachMessage: async ({ topic, partition, message }) => {
        const text = String(message.value);
        (topic === topics[0] ? this.replies : this.deadLetters).push({
          key: message.key?.toString(),
          partition,
          headers: Object.fromEntries(
            Object.entries(message.headers ?? {}).map(([name, bytes]) => [name, textOf(bytes as Buffer)]),
          ),
          text,
          value: JSON.parse(text),
        });
      },
    });
  }

  async disconnect(): Promise<void> {
    await Promise.all([this.admin.disconnect(), this.producer.disconnect(), this.consumer.disconnect()]);
  }

  async produce(messages: Message[], compression?: number): Promise<void> {
    await this.producer.send({ topic: 'leyline.commands', messages, compression });
  }

  async transactional(): Promise<Producer> {
    const producer = this.kafka.producer({
      transactionalId: randomUUID(),
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
    });
    await producer.connect();
    return producer;
  }

  replyTo(id: string): Heard | undefined {
    return this.replies.find(({ headers }) => headers.kafka_correlationId === id);
  }

  async awaitReplies(sent: Sent[]): Promise<Heard[]> {
    await eventually(() => sent.every(({ id }) => this.replyTo(id)), PATIENCE);
    return sent.map(({ id }) => this.replyTo(id)!);
  }

  /** Sends the records as one batch. */
  async ask(...sent: Sent[]): Promise<Heard[]> {
    await this.produce(sent);
    return this.awaitReplies(sent);
  }
}
