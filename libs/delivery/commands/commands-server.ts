import { Config, Health, OperatorKey } from '@leyline/platform';
import { Database } from '@leyline/store';
import { Injectable, Logger } from '@nestjs/common';
import { Server, type CustomTransportStrategy, type MessageHandler } from '@nestjs/microservices';
import { LRUCache } from 'lru-cache';
import { Counter, Gauge, Registry } from 'prom-client';
import { isObservable, lastValueFrom } from 'rxjs';
import { kafkaClient } from '../kafka/client.js';
import { SteadyConsumer } from '../kafka/steady-consumer.js';
import { COMMANDS_GROUP, COMMANDS_TOPIC } from '../kafka/topics.js';
import { CommandBatch, type AnswerCommands, type BatchServices } from './command-batch.js';
import type { CommandRequest } from './command-record.js';
import { orderWarning } from './order-warning.js';
import { Outbox } from './outbox.js';
import { Redactor } from './redactor.js';
import { TopicWatch } from './topic-watch.js';

type Handler = MessageHandler<readonly CommandRequest[], never, Awaited<ReturnType<AnswerCommands>>>;

/**
 * Nest's transport for the commands topic, with the wire format of its `ClientKafka`. Nest's own server takes
 * a record at a time, so no two commands could share a commit, and it fails the start while the broker is down.
 * The handler of `@MessagePattern(COMMANDS_TOPIC)` is an `AnswerCommands`.
 */
@Injectable()
export class CommandsServer extends Server implements CustomTransportStrategy {
  protected override readonly logger = new Logger('Commands consumer');
  private readonly consumer: SteadyConsumer;
  private readonly outbox: Outbox;
  private readonly watch: TopicWatch;
  /** The worlds of whose order the log has warned. */
  private readonly warned = new LRUCache<string, true>({ max: 1000 });

  constructor(
    config: Config,
    { authorization }: OperatorKey,
    database: Database,
    health: Health,
    registry: Registry,
  ) {
    super();
    const kafka = kafkaClient(config);
    if (!kafka) throw new Error('Commands come over Kafka only with KAFKA_BROKERS.');
    const deadLetters = new Counter({
      name: 'leyline_dead_letters_total',
      help: 'Records of the commands topic that went to dead letters',
      registers: [registry],
    });
    this.outbox = new Outbox(kafka);
    this.watch = new TopicWatch(kafka, config, database, registry);
    const services: BatchServices = {
      answer: (requests) => this.answer(requests),
      database,
      outbox: this.outbox,
      redactor: new Redactor(authorization.slice('Bearer '.length)),
      warningFor: (world, partition) => this.warningFor(world, partition),
      onDeadLetter: (partition, offset, code) => {
        deadLetters.inc();
        this.logger.warn({ partition, offset, code, msg: 'A record went to dead letters' });
      },
    };
    const consumer = (this.consumer = new SteadyConsumer(kafka, config, {
      name: 'Commands consumer',
      groupId: COMMANDS_GROUP,
      topic: COMMANDS_TOPIC,
      prepare: () => this.watch.start(),
      handle: (payload) => new CommandBatch(payload, services).work(),
    }));
    // An outage of the broker does not count: commands over HTTP need none.
    health.expectProgress(
      'consumer of Kafka commands',
      () => Date.now() - this.watch.brokerUpMs(consumer.waitingSince),
    );
    new Gauge({
      name: 'leyline_commands_consumer_silence_seconds',
      help: 'Since the consumer of the commands topic last heard from its group',
      aggregator: 'max',
      registers: [registry],
      collect() {
        this.set((Date.now() - consumer.heardAt) / 1000);
      },
    });
  }

  listen(started: () => void): void {
    this.consumer.start();
    started();
  }

  async close(): Promise<void> {
    await Promise.all([this.consumer.stop(), this.watch.stop()]);
    await this.outbox.close();
  }

  on(): never {
    throw new Error('The commands server emits no events.');
  }

  unwrap(): never {
    throw new Error('The commands server replaces its Kafka clients as they fail, and lends none.');
  }

  private warningFor(world: string, partition: number): string | undefined {
    const warning = orderWarning(world, partition, this.watch.partitions);
    if (warning && !this.warned.has(world)) {
      this.warned.set(world, true);
      this.logger.warn({ world, msg: warning });
    }
    return warning;
  }

  private async answer(requests: readonly CommandRequest[]): ReturnType<AnswerCommands> {
    const handler: Handler | null = this.getHandlerByPattern(COMMANDS_TOPIC);
    if (!handler) throw new Error(`No controller handles ${COMMANDS_TOPIC}.`);
    const answers = await handler(requests);
    return isObservable(answers) ? lastValueFrom(answers) : answers;
  }
}
