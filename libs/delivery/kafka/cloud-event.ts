import { WorldEvent } from '@leyline/kernel';
import { parseJson, type KnownWorld } from '@leyline/platform';
import { FormatRegistry, Type, type Static } from '@sinclair/typebox';
import { TypeCompiler } from '@sinclair/typebox/compiler';
import type { Message } from 'kafkajs';

/** CloudEvents 1.0, in its structured JSON form. */
export const CloudEvent = Type.Object({
  specversion: Type.Literal('1.0'),
  id: Type.String({ description: '`<world>/<position>`, and `/<epoch>` if it has one. Drop repeats by it.' }),
  source: Type.String(),
  type: Type.String(),
  subject: Type.String({ description: 'The stream' }),
  time: Type.String({ format: 'date-time' }),
  datacontenttype: Type.Literal('application/json'),
  inherited: Type.Optional(
    Type.Literal(true, { description: 'A fork or an import copied it: it is no news' }),
  ),
  epoch: Type.Optional(
    Type.String({
      pattern: '^[0-9]+$',
      description:
        'Rises with each restore or import, and when a deleted world’s id is used again, after which a position may be used again. Absent is 0.',
    }),
  ),
  data: WorldEvent,
});

FormatRegistry.Set('date-time', (text) => !Number.isNaN(Date.parse(text)));
const cloudEvent = TypeCompiler.Compile(CloudEvent);

type Source = Pick<KnownWorld, 'id' | 'inherited'>;

export function cloudEventOf(
  { id: world, inherited }: Source,
  event: WorldEvent,
  epoch: number,
): Static<typeof CloudEvent> {
  return {
    specversion: '1.0',
    id: `${world}/${event.position}${epoch > 0 ? `/${epoch}` : ''}`,
    source: `/v1/worlds/${world}`,
    type: `leyline.${event.type}`,
    subject: event.stream,
    time: event.recordedAt,
    datacontenttype: 'application/json',
    ...(event.position <= inherited && { inherited: true }),
    // An integer of CloudEvents has 32 bits.
    ...(epoch > 0 && { epoch: String(epoch) }),
    data: event,
  };
}

/** Gives the epoch of each event that has been read by now. */
export async function epochsOf({ log }: KnownWorld): Promise<(event: WorldEvent) => number> {
  const seeds = await log.seeds();
  // Throws if the world has been deleted, as the events and seeds that were read may then be only some.
  await log.head();
  // Only an inherited event can lack a seed, and all that a world inherits is of one epoch.
  return ({ position }) =>
    (seeds.findLast(({ firstPosition }) => firstPosition <= position) ?? seeds[0])?.epoch ?? 0;
}

export function toMessage(world: Source, event: WorldEvent, epoch: number): Message & { value: Buffer } {
  return {
    key: world.id,
    value: Buffer.from(JSON.stringify(cloudEventOf(world, event, epoch))),
    headers: { 'content-type': 'application/cloudevents+json' },
  };
}

/** Undefined for a record that is not one of our events. */
export function fromMessage(value: Buffer | null): { event: WorldEvent; epoch: number } | undefined {
  const parsed = value && parseJson(value);
  if (!parsed || !('json' in parsed) || !cloudEvent.Check(parsed.json)) return undefined;
  return { event: parsed.json.data, epoch: Number(parsed.json.epoch ?? 0) };
}
