import { Type, type Static, type TObject, type TProperties, type TSchema } from '@sinclair/typebox';
import { term } from '../schema.js';
import { Value } from '@sinclair/typebox/value';
import { Die } from '../dice.js';
import { keptToJudge, objectShowing, secretsIn, undeclaredIn } from '../shown-fields.js';
import { listed } from '../words.js';
import type { SentenceContext } from './sentence-context.js';

export type EventData = Readonly<Record<string, unknown>>;

/** What a rule records, before it has a place in the log. */
export interface NewEvent {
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

/** Who besides the Judge gets which fields of an event. It does not exist for those whom this leaves out. */
export interface ShownTo<Field extends string = string> {
  /** Players and spectators alike, unless its aggregate is hidden. */
  readonly everyone?: readonly Field[];
  /** The player of the character whose event it is, who also gets what everyone does. */
  readonly owner?: readonly Field[];
}

type FieldsIn<Shown extends ShownTo> = Extract<Shown[keyof Shown & keyof ShownTo], readonly string[]>[number];

/** What a sentence can count on. Only the Judge is told of an event that is shown to no one. */
type Told<Data, Shown> = Shown extends ShownTo
  ? Partial<Data> & Pick<Data, keyof Data & FieldsIn<Shown>>
  : Data;

type Upcast = (data: EventData) => EventData;

export interface EventOptions<Data, Shown> {
  readonly shownTo?: Shown;
  /** The event as one plain sentence in the past tense. `data` holds only what the reader may know. */
  readonly tell: (data: NoInfer<Told<Data, Shown>>, words: SentenceContext) => string;
  /** `upcasts[0]` turns the data of schema version 1 into that of version 2, and so on. */
  readonly upcasts?: readonly Upcast[];
  readonly tally?: (data: Data) => Tally | undefined;
}

export interface EventDefinition {
  readonly type: string;
  readonly schemaVersion: number;
  readonly schema: TObject;
  /** Each list is complete: the owner's holds everyone's, and both hold what the kernel adds. */
  readonly shownTo: ShownTo;
  readonly upcasts: readonly Upcast[];
  tell(data: EventData, words: SentenceContext): string;
  tally(data: EventData): Tally | undefined;
}

export interface EventType<Data extends EventData> extends EventDefinition {
  (data: Data): NewEvent;
}

export const Retold = objectShowing(
  ['commandId', 'rank'],
  {
    commandId: Type.Optional(
      Type.String({ description: 'The command whose event it is. A timer’s has none' }),
    ),
    rank: term({
      description: 'The same for all the events of one command, or of one timer’s firing',
    }),
  },
  { description: 'A retcon recorded it, and it took place at its `time`' },
);
export type Retold = Static<typeof Retold>;

export function retoldIn({ data: { retold } }: Pick<NewEvent, 'data'>): Retold | undefined {
  return retold !== undefined && Value.Check(Retold, retold) ? retold : undefined;
}

/** The kernel adds these to whichever event follows a roll, resolves an activity or is part of a retcon. */
const ADDED_FIELDS = {
  dice: Type.Optional(Type.Array(Die)),
  activityId: Type.Optional(Type.String()),
  retold: Type.Optional(Retold),
};

/** Dice could give away a field that is kept back, so an event with a secret shows them only if it names them. */
function completed({ everyone, owner }: ShownTo, fields: TProperties): ShownTo {
  if (!everyone && !owner) return {};
  const named = [...(everyone ?? []), ...(owner ?? [])];
  const hasSecret = Object.entries(fields).some(
    ([name, field]) => !named.includes(name) || secretsIn(field, name).length > 0,
  );
  const all = [...new Set([...named, 'activityId', 'retold', ...(hasSecret ? [] : ['dice'])])];
  return { everyone: owner ? everyone : all, owner: all };
}

/** An event's type and fields are a storage format: to change them, add an upcast. */
export function defineEvent<
  P extends TProperties,
  const Shown extends ShownTo<(keyof P & string) | 'dice'> | undefined = undefined,
>(
  type: string,
  description: string,
  fields: P,
  options: EventOptions<Static<TObject<P>>, Shown>,
): EventType<Static<TObject<P>>>;
export function defineEvent(
  type: string,
  description: string,
  fields: TProperties,
  { shownTo: declared = {}, tell, upcasts = [], tally = () => undefined }: EventOptions<EventData, ShownTo>,
): EventType<EventData> {
  const shownTo = completed(declared, fields);
  const properties = Object.entries<TSchema>({ ...ADDED_FIELDS, ...fields }).map(
    ([name, field]) => [name, shownTo.owner?.includes(name) ? field : keptToJudge(field)] as const,
  );
  const undeclared = properties.flatMap(([name, field]) => undeclaredIn(field, name));
  if (undeclared.length > 0) {
    throw new Error(
      `${type} shows ${listed(undeclared)} without naming the fields inside. Use objectShowing.`,
    );
  }
  const schemaVersion = upcasts.length + 1;
  const schema = Type.Object(Object.fromEntries(properties), { title: type, description });
  const create = (data: EventData): NewEvent => ({ type, schemaVersion, data });
  return Object.assign(create, { type, schemaVersion, schema, shownTo, upcasts, tell, tally });
}

export function upcast<Event extends NewEvent>(
  event: Event,
  { schemaVersion, upcasts }: EventDefinition,
): Event {
  if (event.schemaVersion === schemaVersion) return event;
  if (event.schemaVersion > schemaVersion) {
    throw new Error(`A newer Leyline wrote ${event.type} in schema version ${event.schemaVersion}. Upgrade.`);
  }
  const data = upcasts.slice(event.schemaVersion - 1).reduce((older, step) => step(older), event.data);
  return { ...event, schemaVersion, data };
}
