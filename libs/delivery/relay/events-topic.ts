import type { WorldEvent } from '@leyline/kernel';
import type { Config, KnownWorld } from '@leyline/platform';
import type { Admin, Kafka, Message, Producer } from 'kafkajs';
import { newProducer } from '../kafka/client.js';
import { epochsOf, toMessage } from '../kafka/cloud-event.js';
import { ensureTopics, EVENTS_TOPIC } from '../kafka/topics.js';
import type { Deletion, PartitionEnd } from './cursors.js';

/** Under the broker's default limit of 1 MiB for a batch, with room for keys and headers. */
const BYTES_A_SEND = 768 * 1024;

export interface Published extends PartitionEnd {
  readonly firstOffset: number;
  readonly count: number;
}

/** A connection to the events topic. After any failure it is closed, and a new one made. */
export class EventsTopic {
  private readonly admin: Admin;
  private readonly producer: Producer;

  constructor(
    kafka: Kafka,
    private readonly config: Config,
  ) {
    this.admin = kafka.admin();
    this.producer = newProducer(kafka);
  }

  async open(): Promise<void> {
    await this.admin.connect();
    await ensureTopics(this.admin, [EVENTS_TOPIC], this.config);
    await this.producer.connect();
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.admin.disconnect(), this.producer.disconnect()]);
  }

  /** The offset at which each partition ends. */
  async ends(): Promise<Map<number, number>> {
    const offsets = await this.admin.fetchTopicOffsets(EVENTS_TOPIC);
    return new Map(offsets.map(({ partition, high }) => [partition, Number(high)]));
  }

  /** Publishes as many of the events as fit in one batch, which a partition takes whole or not at all. */
  async publish(world: KnownWorld, events: readonly WorldEvent[]): Promise<Published> {
    const epochOf = await epochsOf(world);
    const messages: Message[] = [];
    let bytes = 0;
    for (const event of events) {
      const message = toMessage(world, event, epochOf(event));
      bytes += message.value.length;
      if (bytes > BYTES_A_SEND) break;
      messages.push(message);
    }
    return this.send(world.id, messages);
  }

  publishDeletion({ id, epoch, event }: Deletion): Promise<Published> {
    return this.send(id, [toMessage({ id, inherited: 0 }, event, epoch)]);
  }

  private async send(world: string, messages: Message[]): Promise<Published> {
    const [record] = await this.producer.send({ topic: EVENTS_TOPIC, messages, acks: -1, timeout: 10_000 });
    if (!record) throw new Error(`Kafka acknowledged no partition for the events of ${world}.`);
    const firstOffset = Number(record.baseOffset);
    const count = messages.length;
    return { partition: record.partition, firstOffset, nextOffset: firstOffset + count, count };
  }
}
