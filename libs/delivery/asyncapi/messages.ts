import { commandSchema, WORLD_STREAM, WorldDeleted, type Ruleset } from '@leyline/kernel';
import { Type, type TSchema } from '@sinclair/typebox';
import { CommandHeaders, CommandKey, CommandMessage } from '../commands/command-record.js';
import { CloudEvent } from '../kafka/cloud-event.js';

const CLOUD_EVENTS = 'application/cloudevents+json';

export const CORRELATION_ID = { location: '$message.header#/kafka_correlationId' };

/** What many messages share, by its name among the document's schemas. */
export const ENVELOPES = { CloudEvent, CommandMessage, CommandHeaders };

export interface MessageSpec {
  readonly payload: object;
  readonly [field: string]: unknown;
}

function envelope(name: keyof typeof ENVELOPES): object {
  return { $ref: `#/components/schemas/${name}` };
}

function narrowed(name: keyof typeof ENVELOPES, by: TSchema): object {
  return { allOf: [envelope(name), by] };
}

/** Rulesets share some names, and so may the kinds of aggregate in one ruleset. Each gets a message of its own. */
export function eventMessages({ id, models }: Ruleset): [id: string, message: MessageSpec][] {
  return [...models.values()].flatMap(({ kind, events }) =>
    [...events, ...(kind.name === WORLD_STREAM ? [WorldDeleted] : [])].map(
      ({ type, schema, schemaVersion }): [string, MessageSpec] => [
        `${id}.events.${kind.name}.${type}`,
        {
          name: `leyline.${type}`,
          title: `${type} (${id})`,
          summary: schema.description,
          tags: [{ name: id }],
          contentType: CLOUD_EVENTS,
          headers: Type.Object({ 'content-type': Type.Literal(CLOUD_EVENTS) }),
          payload: narrowed(
            'CloudEvent',
            Type.Object({
              type: Type.Literal(`leyline.${type}`),
              subject: Type.String({ pattern: `^${kind.name}(/|$)` }),
              data: Type.Object({
                type: Type.Literal(type),
                schemaVersion: Type.Literal(schemaVersion),
                data: schema,
              }),
            }),
          ),
          bindings: { kafka: { key: CommandKey } },
        },
      ],
    ),
  );
}

export function commandMessages({ id, commands }: Ruleset): [id: string, message: MessageSpec][] {
  return [...commands.values()].map((command) => {
    const body = commandSchema(command);
    const needsBody = (body.required?.length ?? 0) > 0;
    return [
      `${id}.commands.${command.name}`,
      {
        name: command.name,
        title: `${command.name} (${id})`,
        summary: command.summary,
        description: command.role === 'judge' ? 'Needs a Judge’s token.' : 'A player may send it.',
        tags: [{ name: id }],
        headers: envelope('CommandHeaders'),
        correlationId: CORRELATION_ID,
        payload: narrowed(
          'CommandMessage',
          Type.Object({ command: Type.Literal(command.name), body: needsBody ? body : Type.Optional(body) }),
        ),
        bindings: { kafka: { key: CommandKey } },
      },
    ];
  });
}
