import {
  chance,
  chanceOf,
  hinted,
  Modifier,
  modifiersOf,
  totalOf,
  Warnings,
  type Kind,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import type { Roll } from './amounts.js';

export const D20 = 20;

/** A throw of a d20 that has yet to be made: a check, a save, a ceremony's. */
export interface Challenge {
  /** The total that passes. */
  readonly dc: number;
  readonly modifiers: Modifier[];
  /** The worse of two dice counts. */
  readonly penaltyDie?: boolean;
  /** No face up to this one passes, whatever the total. */
  readonly failsUpTo?: number;
  /** A natural 20 passes, whatever the total. */
  readonly twentyPasses?: boolean;
}

/** `bonuses` are by source, and those of 0 go unlisted. What effects add, from `modifiersTo`, follows them. */
export function challengeOf(
  dc: number,
  bonuses: Readonly<Record<string, number>>,
  fromEffects: readonly Modifier[] = [],
): Challenge {
  return { dc, modifiers: [...modifiersOf(bonuses), ...fromEffects] };
}

/** The face that makes the total. It may be beyond the die. */
export function neededFor({ dc, modifiers }: Challenge): number {
  return dc - totalOf(modifiers);
}

export function passes(challenge: Challenge, face: number): boolean {
  if (face <= (challenge.failsUpTo ?? 0)) return false;
  return face >= neededFor(challenge) || (face === D20 && challenge.twentyPasses === true);
}

/** A throw that has been made. A ruleset's event takes the fields that it wants. */
export const ThrowResult = Type.Object({
  dc: Type.Integer(),
  modifiers: Type.Array(Modifier),
  roll: Type.Integer(),
  total: Type.Integer(),
  passed: Type.Boolean(),
});
export type ThrowResult = Static<typeof ThrowResult>;

/** For a face that is already known, such as the 10 of one who takes 10. */
export function resultOfFace(challenge: Challenge, roll: number): ThrowResult {
  const { dc, modifiers } = challenge;
  return { dc, modifiers, roll, total: roll + totalOf(modifiers), passed: passes(challenge, roll) };
}

/** The dice of one purpose. The aggregate's next event records them. */
export function diceFor(kind: Kind, id: string, purpose: string, world: RuleContext): Roll {
  return (sides) => world.roll(kind, id, purpose, sides);
}

function diceOf({ penaltyDie }: Challenge): number[] {
  return penaltyDie ? [D20, D20] : [D20];
}

export function throwAgainst(challenge: Challenge, roll: Roll): ThrowResult {
  return resultOfFace(challenge, Math.min(...diceOf(challenge).map((sides) => roll(sides))));
}

/** The exact chance that the face which counts is such that `holds`. */
function chanceOfFace(challenge: Challenge, holds: (face: number) => boolean): number {
  return chanceOf(diceOf(challenge), (...faces) => holds(Math.min(...faces)));
}

export function chanceToPass(challenge: Challenge): number {
  return chanceOfFace(challenge, (face) => passes(challenge, face));
}

export const ThrowOdds = Type.Object({
  dc: Type.Integer(),
  modifiers: Type.Array(Modifier),
  needed: hinted(Type.Integer({ description: 'On the die; not clamped' }), { title: 'Needed on the die' }),
  success: chance('The throw passes', { tone: 'good', extreme: 'best' }),
  failure: chance('The throw fails', { tone: 'warn' }),
  warnings: Warnings,
});
export type ThrowOdds = Static<typeof ThrowOdds>;

export function oddsOf(challenge: Challenge, warnings: string[] = []): ThrowOdds {
  const { dc, modifiers } = challenge;
  // Not 1 less the other, which floating point would make 0.30000000000000004.
  const failure = chanceOfFace(challenge, (face) => !passes(challenge, face));
  return { dc, modifiers, needed: neededFor(challenge), success: chanceToPass(challenge), failure, warnings };
}
