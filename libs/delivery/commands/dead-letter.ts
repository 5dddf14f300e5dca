import { isUtf8 } from 'node:buffer';
import { nullable, type Refusal } from '@leyline/kernel';
import { Problem, problemOf } from '@leyline/platform';
import { KafkaHeaders } from '@nestjs/microservices';
import { Type, type Static } from '@sinclair/typebox';
import type { KafkaMessage, Message } from 'kafkajs';
import { COMMANDS_TOPIC } from '../kafka/topics.js';
import { headerOf } from './command-record.js';
import type { Redactor } from './redactor.js';

const LONGEST_VALUE = 16_384;
const LONGEST_TEXT = 256;
/** Megabytes would overflow the stack of the redactor's patterns, each time that the record came again. */
const LONGEST_SEARCHED = 16 * LONGEST_VALUE;
const MOST_HEADERS = 32;

/** Any other header may be a credential of a kind that we cannot recognise. */
const HEADERS_SHOWN: readonly string[] = [
  KafkaHeaders.CORRELATION_ID,
  KafkaHeaders.REPLY_TOPIC,
  KafkaHeaders.REPLY_PARTITION,
  'content-type',
  'traceparent',
];

export const DeadLetter = Type.Object(
  {
    reason: Problem,
    topic: Type.String(),
    partition: Type.Integer(),
    offset: Type.String({ description: 'Where the record itself is. Drop repeats by partition and offset.' }),
    headers: Type.Record(Type.String(), Type.String(), { description: 'Most values are withheld' }),
    value: nullable(Type.String(), {
      description: `Its first ${LONGEST_VALUE} characters, without credentials; null if it had none, or was not UTF-8`,
    }),
    bytes: Type.Integer({ description: 'The size of the whole value' }),
  },
  { title: 'DeadLetter' },
);
export type DeadLetter = Static<typeof DeadLetter>;

export function deadLetterRecord(
  partition: number,
  record: KafkaMessage,
  refusal: Refusal,
  redactor: Redactor,
): Message {
  // The cut that shows comes last: half a credential is no longer recognised, and is still half a credential.
  const shown = (text: string, longest = LONGEST_TEXT) =>
    redactor.redact(text.slice(0, LONGEST_SEARCHED)).slice(0, longest).toWellFormed();
  const textOf = (bytes: Buffer | null, longest?: number) =>
    bytes && isUtf8(bytes) ? shown(bytes.toString(), longest) : null;

  const { detail, errors, ...problem } = problemOf(refusal);
  const headers = Object.keys(record.headers ?? {})
    .slice(0, MOST_HEADERS)
    .map((name) => {
      const value = HEADERS_SHOWN.includes(name) ? shown(headerOf(record, name) ?? '') : '[withheld]';
      return [shown(name), value] as const;
    });
  const letter: DeadLetter = {
    reason: {
      ...problem,
      detail: shown(detail, LONGEST_VALUE),
      errors: errors?.map(({ path, message }) => ({ path: shown(path), message: shown(message) })),
    },
    topic: COMMANDS_TOPIC,
    partition,
    offset: record.offset,
    headers: Object.fromEntries(headers),
    value: textOf(record.value, LONGEST_VALUE),
    bytes: record.value?.length ?? 0,
  };
  return { key: textOf(record.key), value: JSON.stringify(letter) };
}
