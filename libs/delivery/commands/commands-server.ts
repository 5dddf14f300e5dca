import { Config, OperatorKey } from '@leyline/platform';
import { Injectable, Logger } from '@nestjs/common';
import { Server, type CustomTransportStrategy, type MessageHandler } from '@nestjs/microservices';
import { Counter, Gauge, Registry } from 'prom-client';
import { isObservable, lastValueFrom } from 'rxjs';
import { kafkaClient } from '../kafka/client.js';
import { SteadyConsumer } from '../kafka/steady-consumer.js';
import { COMMANDS_TOPIC } from '../kafka/topics.js';
import { CommandBatch, type AnswerCommands, type BatchServices } from './command-batch.js';
import type { CommandRequest } from './command-record.js';
import { ensureCommandTopics, Outbox } from './outbox.js';
import { Redactor } from './redactor.js';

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

  constructor(config: Config, { authorization }: OperatorKey, registry: Registry) {
    super();
    const kafka = kafkaClient(config);
    if (!kafka) throw new Error('Commands come over Kafka only with KAFKA_BROKERS.');
    const deadLetters = new Counter({
      name: 'leyline_dead_letters_total',
      help: 'Records of the commands topic that went to dead letters',
      registers: [registry],
    });
    this.outbox = new Outbox(kafka, config);
    const services: BatchServices = {
      answer: (requests) => this.answer(requests),
      outbox: this.outbox,
      redactor: new Redactor(authorization.slice('Bearer '.length)),
      onDeadLetter: (partition, offset, code) => {
        deadLetters.inc();
        this.logger.warn({ partition, offset, code, msg: 'A record went to dead letters' });
      },
    };
    const consumer = (this.consumer = new SteadyConsumer(kafka, config, {
      name: 'Commands consumer',
      groupId: 'leyline-command',
      topic: COMMANDS_TOPIC,
      prepare: () => ensureCommandTopics(kafka, config),
      handle: (payload) => new CommandBatch(payload, services).work(),
    }));
    // Not a check of readiness: commands over HTTP need no broker.
    new Gauge({
      name: 'leyline_commands_consumer_silence_seconds',
      help: 'Since the consumer of the commands topic last heard from its group',
      aggregator: 'max',
      registers: [registry],
      collect() {
        this.set((Date.now() - consumer.waitingSince) / 1000);
      },
    });
  }

  listen(started: () => void): void {
    this.consumer.start();
    started();
  }

  async close(): Promise<void> {
    await this.consumer.stop();
    await this.outbox.close();
  }

  on(): never {
    throw new Error('The commands server emits no events.');
  }

  unwrap(): never {
    throw new Error('The commands server replaces its Kafka clients as they fail, and lends none.');
  }

  private async answer(requests: readonly CommandRequest[]): ReturnType<AnswerCommands> {
    const handler: Handler | null = this.getHandlerByPattern(COMMANDS_TOPIC);
    if (!handler) throw new Error(`No controller handles ${COMMANDS_TOPIC}.`);
    const answers = await handler(requests);
    return isObservable(answers) ? lastValueFrom(answers) : answers;
  }
}
