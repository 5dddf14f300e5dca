import { WorldEvent } from '@leyline/kernel';
import { parseJson, type KnownWorld } from '@leyline/platform';
import { FormatRegistry, Type } from '@sinclair/typebox';
import { TypeCompiler } from '@sinclair/typebox/compiler';
import type { Message } from 'kafkajs';

/** CloudEvents 1.0, in its structured JSON form. */
export const CloudEvent = Type.Object({
  specversion: Type.Literal('1.0'),
  id: Type.String({ description: '`<world>/<position>`: drop repeats by it' }),
  source: Type.String(),
  type: Type.String(),
  subject: Type.String({ description: 'The stream' }),
  time: Type.String({ format: 'date-time' }),
  datacontenttype: Type.Literal('application/json'),
  inherited: Type.Optional(
    Type.Literal(true, { description: 'A fork or an import copied it: it is no news' }),
  ),
  data: WorldEvent,
});

FormatRegistry.Set('date-time', (text) => !Number.isNaN(Date.parse(text)));
const cloudEvent = TypeCompiler.Compile(CloudEvent);

export function toMessage(
  { id: world, inherited }: KnownWorld,
  event: WorldEvent,
): Message & { value: Buffer } {
  const value = JSON.stringify({
    specversion: '1.0',
    id: `${world}/${event.position}`,
    source: `/v1/worlds/${world}`,
    type: `leyline.${event.type}`,
    subject: event.stream,
    time: event.recordedAt,
    datacontenttype: 'application/json',
    ...(event.position <= inherited && { inherited: true }),
    data: event,
  });
  return {
    key: world,
    value: Buffer.from(value),
    headers: { 'content-type': 'application/cloudevents+json' },
  };
}

/** Undefined for a record that is not one of our events. */
export function fromMessage(value: Buffer | null): WorldEvent | undefined {
  const parsed = value && parseJson(value);
  return parsed && 'json' in parsed && cloudEvent.Check(parsed.json) ? parsed.json.data : undefined;
}
