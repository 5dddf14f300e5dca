import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '@leyline/kernel';
import { DatabaseUnavailable, type Sql } from '@leyline/store';
import type { EachBatchPayload, KafkaMessage, Message } from 'kafkajs';
import { DEAD_LETTERS_TOPIC, REPLIES_TOPIC } from '../kafka/topics.js';
import { AnsweredRecords, type IdentifiedRecord } from './answered-records.js';
import { readRequest, replyAddress, type CommandRequest } from './command-record.js';
import { deadLetterRecord } from './dead-letter.js';
import type { Outbox } from './outbox.js';
import { recordId } from './record-id.js';
import type { Redactor } from './redactor.js';
import { replyRecord, type Answer, type Rejection } from './reply.js';

/** As many as a writer commits at once. */
const RECORDS_A_ROUND = 256;
const PAUSE_MS = 1000;
const HEARTBEAT_MS = 250;

/** Answers commands of one world, in order. Those that it leaves unanswered are offered to it again. */
export type AnswerCommands = (
  requests: readonly CommandRequest[],
) => Promise<readonly (Answer | undefined)[]>;

export interface BatchServices {
  readonly answer: AnswerCommands;
  readonly database: Sql;
  readonly outbox: Outbox;
  readonly redactor: Redactor;
  readonly warningFor: (world: string, partition: number) => string | undefined;
  readonly onDeadLetter: (partition: number, offset: string, code: string) => void;
}

interface Entry extends IdentifiedRecord {
  readonly record: KafkaMessage;
  readonly request: CommandRequest | Refusal;
  answer?: Answer;
}

function rejectionOf({ answer }: Entry): Rejection | undefined {
  return answer && 'refusal' in answer ? answer : undefined;
}

/** What one fetch brought from one partition of the commands topic. */
export class CommandBatch {
  private readonly answered: AnsweredRecords;
  private lost: { readonly cause: unknown } | undefined;

  constructor(
    private readonly payload: EachBatchPayload,
    private readonly services: BatchServices,
  ) {
    this.answered = new AnsweredRecords(services.database, payload.batch.partition);
  }

  /** Resolves once every record has its answer. If it rejects, the rest come again, here or elsewhere. */
  async work(): Promise<void> {
    // kafkajs sends heartbeats only between batches, and an outage of the database outlasts a session.
    const beating = setInterval(() => {
      this.payload.heartbeat().catch((cause: unknown) => (this.lost ??= { cause }));
    }, HEARTBEAT_MS);
    try {
      const open = await this.openEntries();
      while (open.length > 0) await this.round(open.splice(0, RECORDS_A_ROUND));
    } finally {
      clearInterval(beating);
    }
  }

  /** The records that have yet to be decided, or whose refusal has yet to be told. */
  private async openEntries(): Promise<Entry[]> {
    const { partition, messages } = this.payload.batch;
    const records = messages.map((record) => ({
      record,
      id: recordId(partition, record),
      offset: Number(record.offset),
      timestamp: Number(record.timestamp),
    }));
    const earlier = await this.outlastOutage(() => this.answered.find(records));
    return records.flatMap((each, index) => {
      const answered = earlier[index];
      if (answered && !answered.untold) return [];
      const request = readRequest(each.record, each.id);
      const unreadable = request instanceof Refusal ? { refusal: request, isDeadLetter: true } : undefined;
      return { ...each, request, answer: answered?.untold ?? unreadable };
    });
  }

  private async round(waiting: Entry[]): Promise<void> {
    while (waiting.length > 0) {
      this.requirePartition();
      await this.answerAll(waiting);
      const held = waiting.findIndex(({ answer }) => answer === undefined);
      if (held === 0) await sleep(PAUSE_MS);
      else await this.settle(waiting.splice(0, held === -1 ? waiting.length : held));
    }
  }

  private requirePartition(): void {
    // Thrown as it came, the group's own error has kafkajs rejoin without a new connection.
    if (this.lost) throw this.lost.cause;
    if (!this.payload.isRunning() || this.payload.isStale())
      throw new Error('The partition is no longer ours.');
  }

  private async outlastOutage<T>(statement: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await statement();
      } catch (error) {
        if (!(error instanceof DatabaseUnavailable)) throw error;
        await sleep(PAUSE_MS);
        this.requirePartition();
      }
    }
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
   * After a crash, an accepted command gets its reply again from its receipt, so it can be told at once.
   * A refusal has no receipt: it is stored first, and kept until it has been told.
   */
  private async settle(entries: readonly Entry[]): Promise<void> {
    const refused = entries.filter(rejectionOf);
    await this.services.outbox.send(
      REPLIES_TOPIC,
      this.replies(entries.filter((each) => !rejectionOf(each))),
    );
    const stored = entries.map((entry) => ({ ...entry, untold: rejectionOf(entry) }));
    await this.outlastOutage(() => this.answered.add(stored));
    if (refused.length > 0) {
      await this.tell(refused);
      await this.outlastOutage(() => this.answered.add(refused));
    }
    for (const { record } of entries.slice(-1)) this.payload.resolveOffset(record.offset);
  }

  private async tell(refused: readonly Entry[]): Promise<void> {
    const { outbox, redactor, onDeadLetter } = this.services;
    const { topic, partition } = this.payload.batch;
    // The broker takes this only from the partition's owner. So any later owner finds these refusals stored,
    // and no other process is deciding the same records.
    const partitions = refused.slice(0, 1).map(({ record }) => ({ partition, offset: record.offset }));
    await this.payload.commitOffsetsIfNecessary({ topics: [{ topic, partitions }] });

    const dead = refused.flatMap((entry) => {
      const rejection = rejectionOf(entry);
      return rejection?.isDeadLetter ? { record: entry.record, refusal: rejection.refusal } : [];
    });
    await outbox.send(
      DEAD_LETTERS_TOPIC,
      dead.map(({ record, refusal }) => deadLetterRecord(partition, record, refusal, redactor)),
    );
    for (const { record, refusal } of dead) onDeadLetter(partition, record.offset, refusal.code);
    await outbox.send(REPLIES_TOPIC, this.replies(refused));
  }

  private replies(entries: readonly Entry[]): Message[] {
    return entries.flatMap(({ record, request, answer }) => {
      const address = replyAddress(record, request);
      if (!address || !answer) return [];
      const warning = address.world && this.services.warningFor(address.world, this.payload.batch.partition);
      return replyRecord(address, answer, warning);
    });
  }
}
