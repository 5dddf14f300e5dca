import { createHash } from 'node:crypto';
import { Type, type Static } from '@sinclair/typebox';
import { TypeCompiler } from '@sinclair/typebox/compiler';
import { Value } from '@sinclair/typebox/value';
import { hmacSha256 } from './hmac.js';
import { term } from './schema.js';
import { objectShowing } from './shown-fields.js';

export const Die = objectShowing(['purpose', 'sides', 'face', 'given', 'keptFrom'], {
  purpose: term(),
  sides: Type.Integer({ minimum: 1, maximum: 2 ** 32 }),
  face: Type.Integer(),
  given: Type.Boolean({ description: 'The Judge rolled it at the table' }),
  keptFrom: Type.Optional(
    Type.Integer({
      description: 'A retcon kept it: the position of the event that first recorded this face',
    }),
  ),
});
export type Die = Static<typeof Die>;
const diceList = TypeCompiler.Compile(Type.Array(Die));

/** The Judge's physical dice, by purpose, in the order of use. */
export type GivenRolls = Readonly<Record<string, readonly number[]>>;

/** Names a die by the event that records it, and by its place among that event's dice of one purpose. */
export interface DieAddress {
  readonly stream: string;
  readonly version: number;
  readonly purpose: string;
  readonly index: number;
}

export type DiceSource = (address: DieAddress, sides: number) => number;

const WORD_RANGE = 2 ** 32;
const WORD_DIGITS = 8;

/** Players check these dice with their own tools: docs/architecture.md gives the method, which may never change. */
export function seededDice(seed: string): DiceSource {
  return ({ stream, version, purpose, index }, sides) => {
    // Words in the incomplete last lap of the die would favour its low faces.
    const fairBelow = WORD_RANGE - (WORD_RANGE % sides);
    for (let attempt = 0; ; attempt++) {
      const digest = hmacSha256(seed, `${stream}\n${version}\n${purpose}\n${index}\n${attempt}`);
      const word = Number.parseInt(digest.slice(0, WORD_DIGITS), 16);
      if (word < fairBelow) return (word % sides) + 1;
    }
  };
}

/** The salt stays secret with the seed, so that a guessable seed cannot be found from its commitment. */
export function seedCommitment(seed: string, salt: string): string {
  return createHash('sha256').update(`${salt}\n${seed}`).digest('hex');
}

/** The dice that an event records. */
export function diceIn({ dice }: Readonly<Record<string, unknown>>): readonly Die[] {
  return diceList.Check(dice) ? dice : [];
}

/** Whether its face came from the seed at this very event: it was neither given nor kept. */
export function isThrown({ given, keptFrom }: Die): boolean {
  return !given && keptFrom === undefined;
}

/** The dice of an event that were thrown, and do not show what the seed makes them show. */
export function falseDice(
  { stream, version, data }: { stream: string; version: number; data: Readonly<Record<string, unknown>> },
  dice: DiceSource,
): Die[] {
  const counts = new Map<string, number>();
  return diceIn(data).filter((die) => {
    const { purpose, sides, face } = die;
    const index = counts.get(purpose) ?? 0;
    counts.set(purpose, index + 1);
    return isThrown(die) && face !== dice({ stream, version, purpose, index }, sides);
  });
}

interface Recording {
  readonly position: number;
  readonly stream: string;
  readonly data: Readonly<Record<string, unknown>>;
}

/** The positions of the events whose dice an event says that it has kept. */
export function keptFromIn(data: Recording['data']): number[] {
  return [...new Set(diceIn(data).flatMap(({ keptFrom }) => keptFrom ?? []))];
}

/** Of the dice that an event has kept from a position, those that the `source` there did not record first. Only a retcon keeps any. */
export function falselyKept(event: Recording, from: number, source: Recording | undefined): Die[] {
  const mayKeep = source?.stream === event.stream && from < event.position && 'retold' in event.data;
  const unclaimed = mayKeep ? diceIn(source.data).filter(({ keptFrom }) => keptFrom === undefined) : [];
  return diceIn(event.data).filter(({ keptFrom, ...die }) => {
    if (keptFrom !== from) return false;
    const index = unclaimed.findIndex((each) => Value.Equal(each, die));
    if (index >= 0) unclaimed.splice(index, 1);
    return index < 0;
  });
}
