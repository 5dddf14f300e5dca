import type { Refusal } from '@leyline/kernel';
import { problemOf } from '@leyline/platform';
import { KafkaHeaders } from '@nestjs/microservices';
import { Type } from '@sinclair/typebox';
import type { Message } from 'kafkajs';
import type { ReplyAddress } from './command-record.js';

/** Under the broker's default limit of 1 MiB for a batch, with room for keys and headers. */
export const LARGEST_RECORD = 768 * 1024;

const STATUS_HEADER = 'leyline-status';
const WARNING_HEADER = 'leyline-warning';

export const ReplyHeaders = Type.Object({
  [KafkaHeaders.CORRELATION_ID]: Type.String({ description: 'The command’s, or else its idempotency key' }),
  [STATUS_HEADER]: Type.String({ pattern: '^\\d{3}$', description: 'The status that HTTP would give' }),
  [WARNING_HEADER]: Type.Optional(
    Type.String({
      description: 'The command came by another partition than its world’s, and how to mend that',
    }),
  ),
  [KafkaHeaders.NEST_IS_DISPOSED]: Type.String({ description: 'Tells Nest’s client that no more follows' }),
  [KafkaHeaders.NEST_ERR]: Type.Optional(
    Type.String({ description: 'The problem again, which Nest’s client throws' }),
  ),
});

interface Acceptance {
  readonly status: number;
  readonly body: object;
}

export interface Rejection {
  readonly refusal: Refusal;
  /** Nobody could have meant it, or Leyline failed on it: the operator should see it too. */
  readonly isDeadLetter?: boolean;
}

export type Answer = Acceptance | Rejection;

/** A reply that the broker would turn away would hold up the partition, so it sheds what can be read elsewhere. */
function fitted(body: object): string {
  const shorter = { ...body, events: [], truncated: true };
  for (const candidate of [body, shorter]) {
    const text = JSON.stringify(candidate);
    if (Buffer.byteLength(text) <= LARGEST_RECORD) return text;
  }
  return JSON.stringify('job' in body ? withoutDigest(body.job) : { ...shorter, result: {} });
}

function withoutDigest(job: unknown): object {
  return { job: Object.assign({}, job, { digest: undefined }), truncated: true };
}

export function replyRecord(
  { correlationId, world, partition }: ReplyAddress,
  answer: Answer,
  warning?: string,
): Message {
  const record = (status: number, value: string, more = {}): Message => ({
    key: world,
    partition,
    value,
    headers: {
      [KafkaHeaders.CORRELATION_ID]: correlationId,
      [KafkaHeaders.NEST_IS_DISPOSED]: 'true',
      [STATUS_HEADER]: String(status),
      ...(warning && { [WARNING_HEADER]: warning }),
      ...more,
    },
  });
  if ('body' in answer) return record(answer.status, fitted(answer.body));
  const problem = problemOf(answer.refusal);
  const text = JSON.stringify(problem);
  return record(problem.status, text, { [KafkaHeaders.NEST_ERR]: text });
}
