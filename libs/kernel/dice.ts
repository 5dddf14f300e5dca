import { createHash, createHmac } from 'node:crypto';
import { Type, type Static } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { objectShowing } from './shown-fields.js';

export const Die = objectShowing(['purpose', 'sides', 'face', 'given', 'keptFrom'], {
  purpose: Type.String(),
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
const DiceList = Type.Array(Die);

/** The Judge's physical dice, by purpose, in the order of use. */
export type GivenRolls = Readonly<Record<string, readonly number[]>>;

/** Names a die by the event that records it, and by its place among that event's dice of one purpose. */
export interface DieAddress {
  readonly stream: string;
  readonly version: number;
  readonly purpose: string;
  readonly index: number;
}

export type Dice = (address: DieAddress, sides: number) => number;

const WORD_RANGE = 2 ** 32;

/** Players check these dice with their own tools: docs/architecture.md gives the method, which may never change. */
export function seededDice(seed: string): Dice {
  return ({ stream, version, purpose, index }, sides) => {
    // Words in the incomplete last lap of the die would favour its low faces.
    const fairBelow = WORD_RANGE - (WORD_RANGE % sides);
    for (let attempt = 0; ; attempt++) {
      const word = createHmac('sha256', seed)
        .update(`${stream}\n${version}\n${purpose}\n${index}\n${attempt}`)
        .digest()
        .readUInt32BE();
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
  return Value.Check(DiceList, dice) ? dice : [];
}

/** The dice of an event that were neither given nor kept, and do not show what the seed makes them show. */
export function falseDice(
  { stream, version, data }: { stream: string; version: number; data: Readonly<Record<string, unknown>> },
  dice: Dice,
): Die[] {
  const counts = new Map<string, number>();
  return diceIn(data).filter(({ purpose, sides, face, given, keptFrom }) => {
    const index = counts.get(purpose) ?? 0;
    counts.set(purpose, index + 1);
    return !given && keptFrom === undefined && face !== dice({ stream, version, purpose, index }, sides);
  });
}
