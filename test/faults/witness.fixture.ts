import { randomUUID } from 'node:crypto';
import kafkajs, { type Admin, type KafkaMessage } from 'kafkajs';
import { eventually } from '../services/index.js';
import { fingerprint } from './discrepancies.fixture.js';
import { until } from './patience.fixture.js';

export const TOPIC = 'leyline.events';

function clientOf(brokers: string[]) {
  return new kafkajs.Kafka({ brokers, logLevel: kafkajs.logLevel.NOTHING, retry: { retries: 5 } });
}

export async function administer<T>(brokers: string[], work: (admin: Admin) => Promise<T>): Promise<T> {
  const admin = clientOf(brokers).admin();
  try {
    await admin.connect();
    return await work(admin);
  } finally {
    await admin.disconnect();
  }
}

/** A game's own consumer: bare kafkajs and none of our code. It drops repeats by `id`, as the manual says to. */
export class Witness {
  /** Each world's events, in the order of their first arrival. */
  readonly events = new Map<string, string[]>();
  /** Records that are not what the contract says, or that differ from an earlier one with their id. */
  readonly malformed: string[] = [];
  repeats = 0;
  private readonly byId = new Map<string, string>();
  private readonly nextOffsets = new Map<number, number>();
  private readonly groupId = `witness-${randomUUID()}`;

  constructor(private readonly brokers: string[]) {}

  /** Reads on to where the topic ends now. */
  async catchUp(): Promise<void> {
    await until(async () => {
      const ends = await administer(this.brokers, (admin) => admin.fetchTopicOffsets(TOPIC));
      const consumer = clientOf(this.brokers).consumer({
        groupId: this.groupId,
        maxWaitTimeInMs: 50,
        retry: { retries: 5, restartOnFailure: async () => false },
      });
      try {
        await consumer.subscribe({ topic: TOPIC, fromBeginning: true });
        await consumer.run({
          eachBatch: async ({ batch }) => batch.messages.forEach((each) => this.take(batch.partition, each)),
        });
        await eventually(() => ends.every(({ partition, high }) => this.next(partition) >= Number(high)));
      } finally {
        await consumer.disconnect();
      }
    });
  }

  private next(partition: number): number {
    return this.nextOffsets.get(partition) ?? 0;
  }

  private take(partition: number, { key, value, offset }: KafkaMessage): void {
    if (Number(offset) < this.next(partition)) return;
    this.nextOffsets.set(partition, Number(offset) + 1);
    const world = String(key);
    const { specversion, id, epoch, data } = JSON.parse(String(value));
    const event = fingerprint(data);
    const earlier = this.byId.get(id);
    const expectedId = [world, data.position, epoch].filter(Boolean).join('/');
    if (specversion !== '1.0' || id !== expectedId || (earlier ?? event) !== event)
      this.malformed.push(String(value));
    if (earlier) return void this.repeats++;
    this.byId.set(id, event);
    if (!this.events.has(world)) this.events.set(world, []);
    // The manual says that the events from here on were lost.
    if (data.type === 'SeedReplaced') this.events.get(world).splice(data.position - 1);
    this.events.get(world).push(event);
  }
}
