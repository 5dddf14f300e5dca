import { Loop, type Config } from '@leyline/platform';
import type { EachBatchPayload, Kafka } from 'kafkajs';
import { Progress } from './progress.js';

export interface Consumption {
  readonly name: string;
  readonly groupId: string;
  readonly topic: string;
  /** Runs before each new connection. */
  readonly prepare?: () => Promise<void>;
  /** Offsets are committed once it resolves. If it rejects, the batch comes again. */
  readonly handle: (batch: EachBatchPayload) => Promise<void>;
}

/** A consumer that never stays down. kafkajs stops for good on some errors, so every crash brings a new one. */
export class SteadyConsumer {
  private readonly loop: Loop;
  private endSession: (() => void) | undefined;
  private stopping = false;
  private readonly progress = new Progress();

  constructor(
    private readonly kafka: Kafka,
    private readonly config: Config,
    private readonly consumption: Consumption,
  ) {
    this.loop = new Loop(consumption.name, 0, () => this.session());
  }

  /** A healthy member of the group hears from the broker every second or so, whether or not there are records. */
  get heardAt(): number {
    return this.progress.heardAt;
  }

  /** Since when it has been silent, stuck on a batch, or crashing. */
  get waitingSince(): number {
    return Date.now() - this.progress.stalledMs;
  }

  start(): void {
    this.loop.start();
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.endSession?.();
    await this.loop.stop();
  }

  private async session(): Promise<boolean> {
    const { groupId, topic, prepare } = this.consumption;
    const sessionTimeout = this.config.KAFKA_SESSION_TIMEOUT_MS;
    const consumer = this.kafka.consumer({
      groupId,
      sessionTimeout,
      heartbeatInterval: Math.min(1000, sessionTimeout / 4),
      rebalanceTimeout: Math.min(25_000, sessionTimeout * 2),
      // A fetch that is waiting holds up heartbeats and shutdown.
      maxWaitTimeInMs: 500,
      allowAutoTopicCreation: false,
      retry: { restartOnFailure: () => Promise.resolve(false) },
    });
    const ended = new Promise<Error | undefined>((resolve) => {
      this.endSession = () => resolve(undefined);
      consumer.on(consumer.events.CRASH, ({ payload }) => resolve(payload.error));
    });
    consumer.on(consumer.events.GROUP_JOIN, () => this.progress.joined());
    consumer.on(consumer.events.HEARTBEAT, () => this.progress.heard());
    try {
      if (this.stopping) return false;
      await prepare?.();
      await consumer.connect();
      await consumer.subscribe({ topic, fromBeginning: true });
      await consumer.run({
        eachBatch: (payload) => this.handle(payload),
        partitionsConsumedConcurrently: 8,
        // Without a threshold, kafkajs commits no offset after a fetch that held only a transaction's marker.
        autoCommitThreshold: 1,
      });
      const crash = await ended;
      if (crash) throw crash;
      return false;
    } catch (error) {
      this.progress.crashed();
      throw error;
    } finally {
      await consumer.disconnect();
    }
  }

  private async handle(payload: EachBatchPayload): Promise<void> {
    const { partition } = payload.batch;
    const resolveOffset = (offset: string) => {
      this.progress.moved(partition);
      payload.resolveOffset(offset);
    };
    this.progress.took(partition);
    try {
      await this.consumption.handle({ ...payload, resolveOffset });
      this.progress.moved(partition);
    } finally {
      this.progress.released(partition);
    }
  }
}
