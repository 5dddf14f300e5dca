import type { Static, TObject } from '@sinclair/typebox';
import type { Caller } from '../caller.js';
import type { GivenRolls } from '../dice.js';
import type { Entity, Kind } from '../kind.js';
import type { Refusal } from '../refusal.js';
import type { NewEvent } from './event.js';
import type { WorldRules } from './world-rules.js';

export interface IdRequest {
  readonly id?: string;
  readonly name: string;
  readonly hidden?: boolean;
}

/** Something on a sheet that commands name by a number, such as an effect or an item. */
export interface Numbered {
  /** No two of a series ever have the same number. */
  readonly series: string;
  readonly number: number;
  /** What it is, by which a retcon knows it again among others that one decision made. */
  readonly what?: string;
}

/** What is asked of a character. */
export interface ActRequirements {
  readonly needs: readonly string[];
  /** Some characters can act, but not at their player's word. */
  readonly byJudge: boolean;
}

/**
 * The world as one decision sees it: a command's, or a timer's. A rule reads aggregates, rolls dice and
 * records events through it, and each read sees every event recorded so far. Until it begins the attempt, it can
 * read only what its caller may.
 */
export interface RuleContext {
  readonly rules: WorldRules;
  /** Game time. For a timer, its due time. */
  readonly now: number;
  /** When the decision is recorded, in milliseconds since 1970. No rule of magic may depend on it. @internal */
  readonly realTime: number;
  /** For a timer, the operator. */
  readonly caller: Caller;

  find<State extends Entity>(kind: Kind<State>, id: string): State | undefined;

  get<State extends Entity>(kind: Kind<State>, id: string): State;

  /** Some fields of an aggregate's view, for a rule that does not know its state. It throws unless they fit `fields`. */
  view<Fields extends TObject>(kind: Kind, id: string, fields: Fields): Static<Fields>;

  /** Whether the rule can read all of an aggregate: the caller may, or the attempt is made. */
  knows(kind: Kind, id: string): boolean;

  /** Makes the attempt, as the first die or event does: the rule can read every secret, and then cannot refuse. */
  beginAttempt(): void;

  /** Reads a secret that the caller is meant to learn for the asking, such as that another has given consent. */
  disclose<T>(read: () => T): T;

  /** By id, or for a kind with an alias by its name too. */
  named<State extends Entity>(kind: Kind<State>, name: string): State | undefined;

  /** All of a kind that carry a tag, in order of id. */
  tagged<State extends Entity>(kind: Kind<State>, tag: string): State[];

  /**
   * As `tagged`, for a rule that acts on each of them, as a place does on its residents. A forecast finds only those
   * that it follows, so any that the rule learns something from must be in a `changedBy`.
   */
  affected<State extends Entity>(kind: Kind<State>, tag: string): State[];

  /** What the ruleset's gate says. The kernel asks for every actor and participant, so few rules need to. */
  checkAble(character: string, demand: ActRequirements): Refusal | undefined;

  versionOf(kind: Kind, id: string): number;

  /**
   * The id for something new: the one asked for unless it is taken, or else a free one made from the name.
   * What is not itself `hidden` gets no number that counts a hidden namesake.
   */
  newId(kind: Kind, newcomer: IdRequest): string | Refusal;

  /**
   * The number for something new on an aggregate. Ask for the next of its series: a retcon may answer with another, so
   * that what later commands name keeps its number. The aggregate must list it as `numbered`.
   */
  newNumber(kind: Kind, id: string, next: Numbered): number;

  /** Rolls a die for an aggregate, or takes the Judge's. The next event of that aggregate records it. */
  roll(kind: Kind, id: string, purpose: string, sides: number): number;

  /** Several dice of one purpose, added up. */
  rollTotal(kind: Kind, id: string, purpose: string, count: number, sides: number): number;

  /** Returns the state that the event and its reactions leave. It is applied at once, so one that breaks the fold is never stored. */
  record<State extends Entity>(kind: Kind<State>, id: string, fact: NewEvent): State;

  /** Marks what `resolve` records with the activity, and lets it use the dice given when that began. @internal */
  resolving(activityId: string, rolls: GivenRolls, resolve: () => void): void;
}
