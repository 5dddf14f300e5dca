import type { RuleContext } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from './character.js';

export const DiceNotation = Type.String({
  pattern: '^[1-9][0-9]?(d[1-9][0-9]?(\\+[1-9][0-9]?)?)?$',
  description: 'As 2 or 1d4+1',
});

/** The character's next event records the dice. */
export function rollNotation(
  notation: string,
  character: string,
  purpose: string,
  world: RuleContext,
): number {
  const [count = 0, sides, plus = 0] = notation.split(/[d+]/).map(Number);
  return sides === undefined ? count : world.rollTotal(Character, character, purpose, count, sides) + plus;
}
