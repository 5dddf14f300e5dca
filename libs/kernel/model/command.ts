import { Type, type Static, type TObject } from '@sinclair/typebox';
import type { Odds } from '../odds.js';
import type { Refusal } from '../refusal.js';
import type { RuleContext } from './rule-context.js';
import type { CommandSignature } from './signature.js';

/** The result of a command that makes or rewrites one aggregate. */
export const IdResult = Type.Object({ id: Type.String() });

/** Taken from a method, so that a command with its own body can sit in a list with the others. */
type Circumstance<Body> = { holds(command: Body, world: RuleContext): boolean }['holds'];

interface RuleSignature<Body extends object, Result extends TObject> extends CommandSignature<Body, Result> {
  /** The other commands whose acts it does, always or in some cases. To forbid one of those is to forbid this. */
  readonly alsoDoes?: Readonly<Record<string, true | Circumstance<NoInfer<Body>>>>;
}

export interface Command<
  Body extends object = object,
  Result extends TObject = TObject,
  Chances extends TObject = TObject,
> extends RuleSignature<Body, Result> {
  /** Asked only about a command that `decide` accepts. It may pass on the refusal of a step that they share. */
  readonly odds?: {
    readonly schema: Chances;
    of(command: Body, world: RuleContext): Static<Chances> | Refusal;
  };
  /**
   * Records what happens and returns the result, or refuses, which discards whatever was recorded.
   * By now every aggregate that the body names exists, the caller may act as its actors, and none of
   * those is busy or barred. It can read a secret only after `world.beginAttempt()`, a die or an event. It may run
   * more than once, so it must touch nothing but `world`.
   */
  decide(command: Body, world: RuleContext): Static<Result> | Refusal;
}

export function defineCommand<Body extends object, Result extends TObject, Chances extends TObject>(
  command: Command<Body, Result, Chances>,
): Command<Body, Result, Chances> {
  return command;
}

export interface PlannedAct<Plan> {
  /** The characters who take part, the lead first. */
  readonly participants: readonly [string, ...string[]];
  /** Some of them may prove to take no part, so the kernel leaves it to the rule to record `PartTaken`. */
  readonly mayBeAbsent?: boolean;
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
  Chances extends TObject = TObject,
> extends RuleSignature<Body, Result> {
  readonly plan: Plan;
  /** Asked only about an act that may begin, as things stand now. */
  readonly odds?: Odds<[plan: Static<Plan>, world: RuleContext, participants: readonly string[]], Chances>;
  /** Checks that the act may begin. It may record what is spent at the start, but rolls no dice. */
  begin(command: Body, world: RuleContext): PlannedAct<Static<Plan>> | Refusal;
  /** Ends the act for those who still take part. It cannot refuse, whatever has changed since it began. */
  resolve(plan: Static<Plan>, world: RuleContext, participants: readonly string[]): Static<Result>;
  /** What an interruption costs. By default, only the time spent. */
  interrupt?(plan: Static<Plan>, world: RuleContext, participants: readonly string[]): void;
}

export function defineTimedCommand<
  Body extends object,
  Result extends TObject,
  Plan extends TObject,
  Chances extends TObject,
>(command: TimedCommand<Body, Result, Plan, Chances>): TimedCommand<Body, Result, Plan, Chances> {
  return command;
}

export type RuleCommand = Command | TimedCommand;

export function takesTime(command: CommandSignature): command is TimedCommand {
  return 'begin' in command;
}

export function decidesAtOnce(command: CommandSignature): command is Command {
  return 'decide' in command;
}
