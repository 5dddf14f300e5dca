import type { Static, TObject } from '@sinclair/typebox';
import type { Scene } from '../decision/scene.js';
import type { BodyClass } from '../input/body.js';
import type { Refusal } from '../refusal.js';

export interface CommandSignature<Body extends object = object, Result extends TObject = TObject> {
  readonly name: string;
  readonly summary: string;
  readonly role: 'judge' | 'player';
  readonly body: BodyClass<Body>;
  /** The purposes that the Judge may give `rolls` for, each with the sides of its largest die. */
  readonly rolls?: Readonly<Record<string, number>>;
  readonly result: Result;
}

export interface Command<
  Body extends object = object,
  Result extends TObject = TObject,
> extends CommandSignature<Body, Result> {
  /**
   * Records what happens and returns the result, or refuses, which discards whatever was recorded.
   * By now every aggregate that the body names exists, the caller may act as its actors, and none of
   * those is busy. It may run more than once, so it must touch nothing but `world`.
   */
  decide(command: Body, world: Scene): Static<Result> | Refusal;
}

export function defineCommand<Body extends object, Result extends TObject>(
  command: Command<Body, Result>,
): Command<Body, Result> {
  return command;
}

export interface Undertaking<Plan> {
  /** The characters who take part, the lead first. */
  readonly participants: readonly [string, ...string[]];
  /** In seconds. An act of no duration resolves at once, in either pacing. */
  readonly duration: number;
  /** What resolving needs to know. A clocked world stores it, so it is a storage format. */
  readonly plan: Plan;
}

/** A command that takes game time: it resolves at once in an instant world, and later in a clocked one. */
export interface TimedCommand<
  Body extends object = object,
  Result extends TObject = TObject,
  Plan extends TObject = TObject,
> extends CommandSignature<Body, Result> {
  readonly plan: Plan;
  /** Checks that the act may begin. It rolls no dice. */
  begin(command: Body, world: Scene): Undertaking<Static<Plan>> | Refusal;
  /** Ends the act for those who still take part. It cannot refuse, whatever has changed since it began. */
  resolve(plan: Static<Plan>, world: Scene, participants: readonly string[]): Static<Result>;
  /** What an interruption costs. By default, only the time spent. */
  interrupt?(plan: Static<Plan>, world: Scene, participants: readonly string[]): void;
}

export function defineTimedCommand<Body extends object, Result extends TObject, Plan extends TObject>(
  command: TimedCommand<Body, Result, Plan>,
): TimedCommand<Body, Result, Plan> {
  return command;
}

export type RuleCommand = Command | TimedCommand;

export function takesTime(command: CommandSignature): command is TimedCommand {
  return 'begin' in command;
}
