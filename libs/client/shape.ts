import type { EventEnvelope, Json } from './messages.js';
import type { Rulesets } from './rulesets.js';

/** What the compiler knows of a ruleset. */
export interface Shape {
  readonly options: object;
  readonly commands: Record<string, { body: object; result: object; odds?: object }>;
  /** The `data` of each type of event. */
  readonly events: Record<string, object>;
  /** By the path of each collection. */
  readonly collections: Record<string, { view: object; filters: object; gauge: string }>;
}

/** For a program that learns a world's ruleset only when it runs. */
export interface AnyRuleset {
  readonly options: Json;
  readonly commands: Record<string, { body: object; result: Json; odds: Json }>;
  readonly events: Record<string, Json>;
  readonly collections: Record<string, { view: AnyView; filters: Filters; gauge: string }>;
}

export type AnyView = Json & { readonly id: string };
export type Filters = Readonly<
  Record<string, string | readonly string[] | number | boolean | AbortSignal | undefined>
>;

export type ShapeOf<Id extends string> = Id extends keyof Rulesets ? Rulesets[Id] : AnyRuleset;

export type CommandName<R extends Shape> = keyof R['commands'] & string;
export type Body<R extends Shape, Name extends CommandName<R>> = R['commands'][Name]['body'];
export type Result<R extends Shape, Name extends CommandName<R>> = R['commands'][Name]['result'];
export type Odds<R extends Shape, Name extends CommandName<R>> = R['commands'][Name]['odds'];

/** The commands whose chances can be asked for. */
export type Chancy<R extends Shape> = CommandName<R> &
  {
    [Name in keyof R['commands']]: R['commands'][Name] extends { odds: object } ? Name : never;
  }[CommandName<R>];

export type EventType<R extends Shape> = keyof R['events'] & string;

/** An event of the ruleset. Testing its `type` narrows its `data`. */
export type WorldEvent<R extends Shape = AnyRuleset, Type extends EventType<R> = EventType<R>> = {
  [Each in Type]: EventEnvelope & { readonly type: Each; readonly data: R['events'][Each] };
}[Type];

export type CollectionName<R extends Shape> = keyof R['collections'] & string;
export type View<R extends Shape, Path extends CollectionName<R>> = R['collections'][Path]['view'];

export interface Reply<R extends Shape = AnyRuleset, Name extends CommandName<R> = CommandName<R>> {
  readonly commandId: string;
  readonly position: number;
  readonly time: number;
  readonly result: Result<R, Name>;
  readonly events: readonly WorldEvent<R>[];
}
