import type { WorldEvent } from '@leyline/kernel';
import { Config, databaseGauge, Health, Loop, Rulesets, Worlds, type KnownWorld } from '@leyline/platform';
import { Database, DatabaseUnavailable, Signals, WorldGone } from '@leyline/store';
import {
  Injectable,
  Logger,
  Module,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
} from '@nestjs/common';
import type { Kafka } from 'kafkajs';
import { Counter, Registry } from 'prom-client';
import { kafkaClient } from '../kafka/client.js';
import { RelayCursors, type RelayCursor } from './cursors.js';
import { EventsTopic, type Published } from './events-topic.js';

const WORLDS_A_ROUND = 32;
const EVENTS_A_READ = 1000;
const IDLE_MS = 500;

const logger = new Logger('Relay');

/** Publishes each world's log to Kafka, in order and at least once. */
@Injectable()
class Relay implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly kafka: Kafka;
  private readonly cursors: RelayCursors;
  private readonly published: Counter;
  private readonly loop = new Loop('Relay', IDLE_MS, () => this.round());
  private topic: EventsTopic | undefined;

  constructor(
    private readonly worlds: Worlds,
    private readonly rulesets: Rulesets,
    private readonly config: Config,
    database: Database,
    signals: Signals,
    health: Health,
    registry: Registry,
  ) {
    const kafka = kafkaClient(config);
    if (!kafka) throw new Error('The relay runs only with KAFKA_BROKERS.');
    this.kafka = kafka;
    this.cursors = new RelayCursors(database);
    signals.listen('appended', () => this.loop.wake());
    health.expectProgress('relay', () => this.loop.waitingSince);
    this.published = new Counter({
      name: 'leyline_published_events_total',
      help: 'Events sent to Kafka, repeats included',
      registers: [registry],
    });
    databaseGauge(
      registry,
      'leyline_relay_lag_events',
      'Events committed and not yet published',
      async () => [{ value: await this.cursors.lag() }],
    );
  }

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.loop.stop();
    await this.topic?.close();
    // A lease that cannot be given back runs out by itself.
    await this.cursors.release().catch(() => undefined);
  }

  private async round(): Promise<boolean> {
    try {
      if (!this.topic) await (this.topic = new EventsTopic(this.kafka, this.config)).open();
      return await this.publishAll(this.topic);
    } catch (error) {
      await this.topic?.close();
      this.topic = undefined;
      throw error;
    }
  }

  private async publishAll(topic: EventsTopic): Promise<boolean> {
    // kafkajs cannot see a topic's id, but a partition that ends before a record we put there has been made anew.
    const known = await this.cursors.knownEnds();
    const ends = await topic.ends();
    if (known.some(({ partition, nextOffset }) => (ends.get(partition) ?? 0) < nextOffset))
      await this.rewind();

    const deletions = await this.cursors.unpublishedDeletions(WORLDS_A_ROUND);
    for (const deletion of deletions) {
      const sent = await topic.publishDeletion(deletion);
      this.published.inc();
      await this.confirm(sent, ends, () => this.cursors.notePublished(deletion, sent));
    }

    const leased = await this.cursors.lease(WORLDS_A_ROUND, this.rulesets.ids);
    const outcomes = await Promise.allSettled(leased.map((cursor) => this.publish(topic, cursor, ends)));
    for (const outcome of outcomes)
      if (outcome.status === 'rejected' && !(outcome.reason instanceof WorldGone)) throw outcome.reason;
    return (
      Math.max(leased.length, deletions.length) === WORLDS_A_ROUND ||
      outcomes.some((outcome) => outcome.status === 'fulfilled' && outcome.value)
    );
  }

  /** Returns whether the world may have more to publish. */
  private async publish(
    topic: EventsTopic,
    cursor: RelayCursor,
    ends: ReadonlyMap<number, number>,
  ): Promise<boolean> {
    const unpublished = await this.read(cursor);
    if (!unpublished?.events.length) return false;
    const { world, events } = unpublished;
    const sent = await topic.publish(world, events);
    this.published.inc(sent.count);
    await this.confirm(sent, ends, () => this.cursors.move(cursor, cursor.position + sent.count, sent));
    return sent.count < events.length || events.length === EVENTS_A_READ;
  }

  /** Records that went before where their partition ended are in a topic that has been made anew. */
  private confirm(
    sent: Published,
    ends: ReadonlyMap<number, number>,
    note: () => Promise<void>,
  ): Promise<void> {
    return sent.firstOffset < (ends.get(sent.partition) ?? 0) ? this.rewind() : note();
  }

  /** A world that cannot be read, as when a newer version has written to it, must not hold up the others. */
  private async read(cursor: RelayCursor): Promise<{ world: KnownWorld; events: WorldEvent[] } | undefined> {
    try {
      const world = await this.worlds.get(cursor.id, cursor.world);
      return { world, events: await world.log.events.read({ after: cursor.position, limit: EVENTS_A_READ }) };
    } catch (error) {
      if (error instanceof DatabaseUnavailable || error instanceof WorldGone) throw error;
      logger.error({ world: cursor.id, msg: `Passed over: ${String(error)}` });
      await this.cursors.setAside(cursor);
      return undefined;
    }
  }

  private async rewind(): Promise<void> {
    logger.warn('The events topic has lost records. Publishing every world again from position 1.');
    await this.cursors.rewind();
    this.loop.wake();
  }
}

@Module({ providers: [Relay] })
export class RelayModule {}
