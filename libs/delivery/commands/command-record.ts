import {
  field,
  Field,
  ID_PATTERN,
  invalidField,
  isRecord,
  Optional,
  readBody,
  Refusal,
  refuse,
  schemaOf,
  type FieldType,
} from '@leyline/kernel';
import { LARGEST_BODY, parseJson } from '@leyline/platform';
import { KafkaHeaders } from '@nestjs/microservices';
import { Type } from '@sinclair/typebox';
import type { KafkaMessage } from 'kafkajs';
import { faultOf } from '../kafka/record-batches.js';
import { REPLIES_TOPIC } from '../kafka/topics.js';

const LONGEST_ID = 255;

/** The ruleset checks it, so that a bad body gets the problem that it gets over HTTP. */
const commandBody: FieldType = {
  schema: Type.Record(Type.String(), Type.Unknown()),
  expected: 'a JSON object',
};

class Envelope {
  @Field(field.anyText(200), 'Its name, such as PerformCeremony') command!: string;
  @Optional(commandBody, 'What would be posted over HTTP') body: unknown = {};
  @Field(field.anyText(512), 'A token of the world; never the operator key') token!: string;
  @Field(field.anyText(LONGEST_ID), 'As the HTTP header, whose keys it shares') idempotencyKey!: string;
  @Optional(field.anyText(64), 'For a Judge: the id of a token whose rights to take') actAs?: string;
}

/** The key of a record on the commands topic. Of several partitions, it chooses the world's. */
export const CommandKey = Type.String({ pattern: ID_PATTERN.source, description: 'The id of the world' });

export const CommandMessage = Type.Object(schemaOf(Envelope).properties, {
  title: 'CommandMessage',
  additionalProperties: false,
});

/** Nest's `ClientKafka.send` sets all three. */
export const CommandHeaders = Type.Object({
  [KafkaHeaders.CORRELATION_ID]: Type.Optional(
    Type.String({
      maxLength: LONGEST_ID,
      description: 'The reply repeats it. By default, the idempotency key.',
    }),
  ),
  [KafkaHeaders.REPLY_TOPIC]: Type.Optional(Type.Literal(REPLIES_TOPIC)),
  [KafkaHeaders.REPLY_PARTITION]: Type.Optional(
    Type.String({ pattern: '^\\d+$', description: 'Where to put the reply. By default, the key decides.' }),
  ),
});

/** A command that could be read from its record. Nothing says yet that its sender may send it. */
export interface CommandRequest extends Readonly<Envelope> {
  readonly world: string;
  /** Made from the record, so it is the same if that is read again. */
  readonly commandId: string;
  /** The record's timestamp. */
  readonly sentAt: number;
}

export interface ReplyAddress {
  readonly correlationId: Buffer | string;
  readonly world?: string;
  readonly partition?: number;
}

function bytesOf({ headers = {} }: KafkaMessage, name: string): Buffer | undefined {
  const value = Object.hasOwn(headers, name) ? [headers[name]].flat().at(-1) : undefined;
  return value ? Buffer.from(value) : undefined;
}

export function headerOf(record: KafkaMessage, name: string): string | undefined {
  return bytesOf(record, name)?.toString();
}

function worldOf({ key }: KafkaMessage): string | undefined {
  const world = key?.toString();
  return world !== undefined && ID_PATTERN.test(world) ? world : undefined;
}

function checkHeaders(record: KafkaMessage): Refusal | undefined {
  // Any other would let a sender have Leyline write where the sender may not, such as among the events.
  if ((headerOf(record, KafkaHeaders.REPLY_TOPIC) ?? REPLIES_TOPIC) !== REPLIES_TOPIC)
    return invalidField(KafkaHeaders.REPLY_TOPIC, `must be ${REPLIES_TOPIC}, or be left out`);
  if ((headerOf(record, KafkaHeaders.CORRELATION_ID) ?? '').length > LONGEST_ID)
    return invalidField(KafkaHeaders.CORRELATION_ID, `must be text of up to ${LONGEST_ID} characters`);
  return undefined;
}

function readEnvelope({ value }: KafkaMessage): Envelope | Refusal {
  if (value === null) return invalidField('', 'must be a JSON object, and the record has no value');
  if (value.length > LARGEST_BODY) return refuse('too-large', 'The record is larger than 1 MiB. Send less.');
  const parsed = parseJson(value);
  if (parsed instanceof Refusal) return parsed;
  const { json } = parsed;
  if (isRecord(json) && 'command' in json && !json.token)
    return refuse('unauthenticated', 'Send a token of the world, in the field "token".');
  return readBody(Envelope, json);
}

export function readRequest(record: KafkaMessage, commandId: string): CommandRequest | Refusal {
  const fault = faultOf(record);
  if (fault !== undefined) return refuse('invalid-request', `${fault} None of its commands was decided.`);
  const envelope = checkHeaders(record) ?? readEnvelope(record);
  if (envelope instanceof Refusal) return envelope;
  const world = worldOf(record);
  if (world === undefined) return invalidField('key', 'must be the id of the world, as the record’s key');
  return Object.assign(envelope, { world, commandId, sentAt: Number(record.timestamp) });
}

/** Nest writes it in digits, and Spring as four bytes. */
function replyPartition(record: KafkaMessage): number | undefined {
  const bytes = bytesOf(record, KafkaHeaders.REPLY_PARTITION);
  if (/^\d+$/.test(String(bytes))) return Number(String(bytes));
  return bytes?.length === 4 ? bytes.readInt32BE() : undefined;
}

/** Undefined if the sender would have no way to tell a reply for its own. */
export function replyAddress(
  record: KafkaMessage,
  request: CommandRequest | Refusal,
): ReplyAddress | undefined {
  const key = request instanceof Refusal ? undefined : request.idempotencyKey;
  // It goes back byte for byte: Spring's is not text.
  const sent = bytesOf(record, KafkaHeaders.CORRELATION_ID);
  const correlationId = sent?.length ? sent : key;
  if (correlationId === undefined || correlationId.toString().length > LONGEST_ID) return undefined;
  return { correlationId, world: worldOf(record), partition: replyPartition(record) };
}
