import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '@leyline/kernel';
import type { EachBatchPayload, KafkaMessage } from 'kafkajs';
import { DEAD_LETTERS_TOPIC, REPLIES_TOPIC } from '../kafka/topics.js';
import { readRequest, replyAddress, type CommandRequest } from './command-record.js';
import { deadLetterRecord } from './dead-letter.js';
import type { Outbox } from './outbox.js';
import type { Redactor } from './redactor.js';
import { replyRecord, type Answer } from './reply.js';

/** As many as a writer commits at once. */
const RECORDS_A_ROUND = 256;
/** The rate of a token is counted by the second. */
const PAUSE_MS = 1000;
const HEARTBEAT_MS = 250;

/** Answers commands of one world, in order. Those that it leaves unanswered are offered to it again. */
export type AnswerCommands = (
  requests: readonly CommandRequest[],
) => Promise<readonly (Answer | undefined)[]>;

export interface BatchServices {
  readonly answer: AnswerCommands;
  readonly outbox: Outbox;
  readonly redactor: Redactor;
  readonly onDeadLetter: (partition: number, offset: string, code: string) => void;
}

interface Entry {
  readonly record: KafkaMessage;
  readonly request: CommandRequest | Refusal;
  answer?: Answer;
}

/** What one fetch brought from one partition of the commands topic. */
export class CommandBatch {
  private lost: { readonly cause: unknown } | undefined;

  constructor(
    private readonly payload: EachBatchPayload,
    private readonly services: BatchServices,
  ) {}

  /** Resolves once every record has its answer. If it rejects, the rest come again, here or elsewhere. */
  async work(): Promise<void> {
    // kafkajs sends heartbeats only between batches, and an outage of the database outlasts a session.
    const beating = setInterval(() => {
      this.payload.heartbeat().catch((cause: unknown) => (this.lost ??= { cause }));
    }, HEARTBEAT_MS);
    try {
      const { messages } = this.payload.batch;
      for (let start = 0; start < messages.length; start += RECORDS_A_ROUND) {
        await this.round(messages.slice(start, start + RECORDS_A_ROUND));
      }
    } finally {
      clearInterval(beating);
    }
  }

  private async round(records: readonly KafkaMessage[]): Promise<void> {
    const waiting = records.map((record): Entry => {
      const request = readRequest(record);
      const unreadable = request instanceof Refusal;
      return { record, request, answer: unreadable ? { refusal: request, isDeadLetter: true } : undefined };
    });
    while (waiting.length > 0) {
      this.requirePartition();
      await this.answerAll(waiting);
      const held = waiting.findIndex(({ answer }) => answer === undefined);
      await this.settle(waiting.splice(0, held === -1 ? waiting.length : held));
      if (waiting.length > 0) await sleep(PAUSE_MS);
    }
  }

  private requirePartition(): void {
    // Thrown as it came, the group's own error has kafkajs rejoin without a new connection.
    if (this.lost) throw this.lost.cause;
    if (!this.payload.isRunning() || this.payload.isStale())
      throw new Error('The partition is no longer ours.');
  }

  private async answerAll(entries: readonly Entry[]): Promise<void> {
    const byWorld = new Map<string, { entry: Entry; request: CommandRequest }[]>();
    for (const entry of entries) {
      const { request, answer } = entry;
      if (answer || request instanceof Refusal) continue;
      byWorld.set(request.world, [...(byWorld.get(request.world) ?? []), { entry, request }]);
    }
    await Promise.all(
      [...byWorld.values()].map(async (open) => {
        const answers = await this.services.answer(open.map(({ request }) => request));
        open.forEach(({ entry }, index) => (entry.answer = answers[index]));
      }),
    );
  }

  /**
   * A record whose offset is not committed may be decided again. An accepted command then gets the same
   * reply, but a refused one left no trace and might now pass: so a refusal is told only after the commit.
   */
  private async settle(entries: readonly Entry[]): Promise<void> {
    const last = entries.at(-1)?.record.offset;
    if (last === undefined) return;
    const { outbox, redactor, onDeadLetter } = this.services;
    const { topic, partition } = this.payload.batch;
    const replies = (kind: 'body' | 'refusal') =>
      entries.flatMap(({ record, request, answer }) => {
        const address = replyAddress(record, request);
        return address && answer && kind in answer ? replyRecord(address, answer) : [];
      });
    const dead = entries.flatMap(({ record, answer }) =>
      answer && 'refusal' in answer && answer.isDeadLetter ? { record, refusal: answer.refusal } : [],
    );

    await outbox.send(REPLIES_TOPIC, replies('body'));
    await outbox.send(
      DEAD_LETTERS_TOPIC,
      dead.map(({ record, refusal }) => deadLetterRecord(partition, record, refusal, redactor)),
    );
    for (const { record, refusal } of dead) onDeadLetter(partition, record.offset, refusal.code);
    const offset = String(BigInt(last) + 1n);
    await this.payload.commitOffsetsIfNecessary({ topics: [{ topic, partitions: [{ partition, offset }] }] });
    this.payload.resolveOffset(last);
    const refusals = replies('refusal');
    // These will not come again, so a producer whose connection or topic has gone is given a second chance.
    await outbox.send(REPLIES_TOPIC, refusals).catch(() => outbox.send(REPLIES_TOPIC, refusals));
  }
}
