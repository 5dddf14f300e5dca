import { Field, field, isList, Optional, schemaOf, type FieldType, type Refusal } from '@leyline/kernel';
import { BackgroundJobView, componentRef, JobView, Problem, type Admission } from '@leyline/platform';
import { Command } from '@nestjs/cqrs';
import { Type } from '@sinclair/typebox';
import type { Deferred, Reply } from './send-command.js';

const MOST_COMMANDS = 1000;

export class BatchCommand {
  @Field(field.anyText(200), 'Its name, as in `…/commands/{Name}`') command!: string;
  @Optional(field.anyObject, 'What that route takes') body?: Record<string, unknown>;
  @Optional(field.anyText(255), 'As `Idempotency-Key` on that route, with which it shares its keys')
  idempotencyKey?: string;
}

/** Each is read by itself, so that a malformed one fails alone. */
const commands: FieldType<readonly unknown[]> = {
  schema: Type.Array(schemaOf(BatchCommand), { maxItems: MOST_COMMANDS }),
  expected: `a list of up to ${MOST_COMMANDS} commands`,
  holds: (value) => isList(value) && value.length <= MOST_COMMANDS,
};

export class BatchRequest {
  @Field(commands) commands!: readonly unknown[];
  @Optional(field.flag, 'One refusal records nothing, and the reply is its problem') atomic?: boolean;
  @Optional(field.flag, 'Give each accepted command’s events too, until the reply has 10,000')
  events?: boolean;
}

export type BatchItem =
  | ({ readonly status: 200 } & Omit<Reply, 'events'> & Partial<Pick<Reply, 'events'>>)
  | ({ readonly status: 202 } & Deferred)
  | Problem;

export interface BatchReply {
  readonly position: number;
  readonly items: readonly BatchItem[];
}

export const BatchReply = Type.Object({
  position: Type.Integer({ description: 'Pass it as `minPosition` to read what all the commands did' }),
  items: Type.Array(
    Type.Union([
      Type.Object({
        status: Type.Literal(200),
        commandId: Type.String(),
        position: Type.Integer(),
        time: Type.Integer(),
        result: Type.Record(Type.String(), Type.Unknown()),
        events: Type.Optional(Type.Array(componentRef('Event'))),
      }),
      Type.Object({
        status: Type.Literal(202),
        job: Type.Union([Type.Object(JobView.properties), Type.Object(BackgroundJobView.properties)]),
      }),
      Type.Object(Problem.properties),
    ]),
    { description: 'For each command in turn: its reply, the job that it has become, or its problem' },
  ),
});

/** Many commands of one caller, in order. */
export class SendBatch extends Command<BatchReply | Refusal> {
  constructor(
    readonly admission: Admission,
    readonly request: BatchRequest,
    /** The caller's rate allows only the first `count` commands, and the others get the `refusal`. */
    readonly limit?: { readonly count: number; readonly refusal: Refusal },
    /** The keys of the commands that have none begin with this. */
    readonly keyPrefix?: string,
  ) {
    super();
  }
}
