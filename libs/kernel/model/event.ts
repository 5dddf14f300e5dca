import { Type, type Static, type TObject, type TProperties } from '@sinclair/typebox';
import { Die } from '../dice.js';
import type { Telling } from './telling.js';

export type EventData = Readonly<Record<string, unknown>>;

/** What a rule records, before it has a place in the log. */
export interface Fact {
  readonly type: string;
  readonly schemaVersion: number;
  readonly data: EventData;
}

/** An event as the log holds it and clients see it. */
export const WorldEvent = Type.Object({
  position: Type.Integer({ description: 'Its place in the world’s log, from 1 and without gaps' }),
  time: Type.Integer({ description: 'Game time, in seconds since the world began' }),
  stream: Type.String(),
  version: Type.Integer({ description: 'Its place in its stream, from 1' }),
  type: Type.String(),
  schemaVersion: Type.Integer(),
  data: Type.Record(Type.String(), Type.Unknown()),
  commandId: Type.String(),
  actor: Type.String({ description: 'The id of the token that sent the command, or `operator`' }),
  recordedAt: Type.String({ format: 'date-time' }),
  last: Type.Boolean({
    description: 'It ends a command, or one timer of an advance: the world is whole here',
  }),
});
export type WorldEvent = Readonly<Static<typeof WorldEvent>>;

/** What an event adds to the digest of an advance. Numbers are summed, at any depth; of the rest, the last stands. */
export type Tally = Readonly<Record<string, unknown>>;

export interface EventOptions<Data extends EventData = EventData> {
  /** The event as one plain sentence in the past tense. `data` holds only what the reader may know. */
  tell(data: Data, words: Telling): string;
  /** What anyone may see of this event in a stream that only its owner reads. By default, nothing. */
  readonly publicFields?: readonly (keyof Data & string)[];
  /** `upcasts[0]` turns the data of schema version 1 into that of version 2, and so on. */
  readonly upcasts?: readonly ((data: EventData) => EventData)[];
  tally?(data: Data): Tally | undefined;
}

export interface EventDefinition extends Required<EventOptions> {
  readonly type: string;
  readonly schemaVersion: number;
  readonly schema: TObject;
}

export interface EventType<Data extends EventData> extends EventDefinition {
  (data: Data): Fact;
}

/** The kernel adds these to whichever event follows a roll, or resolves an activity. */
const ADDED_FIELDS = {
  dice: Type.Optional(Type.Array(Die)),
  activityId: Type.Optional(Type.String()),
};

/** An event's type and fields are a storage format: to change them, add an upcast. */
export function defineEvent<P extends TProperties>(
  type: string,
  description: string,
  fields: P,
  options: EventOptions<Static<TObject<P>>>,
): EventType<Static<TObject<P>>> {
  const settled = { publicFields: [], upcasts: [], tally: () => undefined, ...options };
  const schemaVersion = settled.upcasts.length + 1;
  const properties: TProperties = { ...ADDED_FIELDS, ...fields };
  const schema = Type.Object(properties, { title: type, description });
  const create = (data: Static<TObject<P>>): Fact => ({ type, schemaVersion, data });
  return Object.assign(create, { type, schemaVersion, schema }, settled);
}

export function upcast<Event extends Fact>(event: Event, { schemaVersion, upcasts }: EventDefinition): Event {
  if (event.schemaVersion === schemaVersion) return event;
  if (event.schemaVersion > schemaVersion) {
    throw new Error(`A newer Leyline wrote ${event.type} in schema version ${event.schemaVersion}. Upgrade.`);
  }
  const data = upcasts.slice(event.schemaVersion - 1).reduce((older, step) => step(older), event.data);
  return { ...event, schemaVersion, data };
}
