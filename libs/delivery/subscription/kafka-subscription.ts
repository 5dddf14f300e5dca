import type { WorldEvent } from '@leyline/kernel';
import type { Config, Health } from '@leyline/platform';
import { Logger } from '@nestjs/common';
import type { EachBatchPayload, Kafka } from 'kafkajs';
import { fromMessage } from '../kafka/cloud-event.js';
import { faultOf } from '../kafka/record-batches.js';
import { SteadyConsumer } from '../kafka/steady-consumer.js';
import { EVENTS_TOPIC } from '../kafka/topics.js';
import { EventSubscription, type Subscriber } from './event-subscription.js';

const logger = new Logger('Events consumer');

export class KafkaSubscription extends EventSubscription {
  private consumer: SteadyConsumer | undefined;

  constructor(
    private readonly kafka: Kafka,
    private readonly config: Config,
    health: Health,
  ) {
    super();
    health.expectProgress('Kafka consumer', () => this.consumer?.waitingSince);
  }

  start(subscriber: Subscriber): void {
    this.consumer = new SteadyConsumer(this.kafka, this.config, {
      name: 'Events consumer',
      groupId: 'leyline-projector',
      topic: EVENTS_TOPIC,
      handle: (payload) => handOver(payload, subscriber),
    });
    this.consumer.start();
  }

  async stop(): Promise<void> {
    await this.consumer?.stop();
  }
}

async function handOver(payload: EachBatchPayload, subscriber: Subscriber): Promise<void> {
  const { partition, messages } = payload.batch;
  const runs = new Map<string, { world: string; epoch: number; events: WorldEvent[] }>();
  for (const record of messages) {
    const { key, value, offset } = record;
    const world = key?.toString();
    const found = fromMessage(value);
    // Passing one over loses nothing: a real event that it stands in for is read from the log.
    if (world === undefined || !found) {
      logger.warn({
        partition,
        offset,
        fault: faultOf(record),
        msg: 'Passed over a record that is no event',
      });
      continue;
    }
    const name = `${found.epoch} ${world}`;
    const run = runs.get(name) ?? { world, epoch: found.epoch, events: [] };
    run.events.push(found.event);
    runs.set(name, run);
  }
  for (const { world, epoch, events } of runs.values()) {
    await subscriber.receive(world, epoch, events);
    await payload.heartbeat();
  }
}
