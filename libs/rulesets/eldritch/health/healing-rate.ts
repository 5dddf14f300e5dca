import {
  integerBetween,
  defineTable,
  closedObject,
  oneBandEach,
  range,
  rowWhere,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { HANDBOOK_CLASSES } from '../book.js';
import { MOST_HIT_POINTS, type Character } from '../characters/character.js';
import { DiceNotation, rollNotation } from '../characters/dice-notation.js';
import { powerAround } from '../places/residents.js';

/** Past 110 hit points, a die more for every 30; far enough that a pinnacle has steps left to give. */
const HIGH_BANDS = range(0, 32).map((step) => ({
  from: 111 + 30 * step,
  to: 140 + 30 * step,
  dice: `${4 + step}d10`,
}));

export const HEALING_RATES = defineTable({
  id: 'healing-rates',
  provenance: 'public',
  source: `${HANDBOOK_CLASSES}. It is garbled in three bands, whose dice are house values`,
  row: closedObject({
    from: integerBetween(1, 10_000),
    to: integerBetween(1, 10_000),
    dice: DiceNotation,
    house: Type.Optional(Type.Boolean()),
  }),
  rows: [
    { from: 1, to: 3, dice: '1d2', house: true },
    { from: 4, to: 9, dice: '1d3', house: true },
    { from: 10, to: 16, dice: '1d4' },
    { from: 17, to: 23, dice: '1d6' },
    { from: 24, to: 29, dice: '1d8', house: true },
    { from: 30, to: 36, dice: '1d10' },
    { from: 37, to: 49, dice: '2d6' },
    { from: 50, to: 63, dice: '2d8' },
    { from: 64, to: 76, dice: '2d10' },
    { from: 77, to: 89, dice: '2d12' },
    { from: 90, to: 110, dice: '3d10' },
    ...HIGH_BANDS,
  ],
  fault: (rows) => oneBandEach(1, MOST_HIT_POINTS, rows),
});

/** The dice for a day's rest, `steps` bands up the table. */
export function healingRate(maxHitPoints: number, steps: number, rules: WorldRules): string {
  const bands = rules
    .table(HEALING_RATES)
    .filter(({ to }) => to >= maxHitPoints)
    .sort((a, b) => a.from - b.from);
  return rowWhere(bands, (band) => band === (bands[steps] ?? bands.at(-1))).dice;
}

/** The rate where the character resides; null if the sheet has no hit points. */
export function healingRateOf(character: Character, world: RuleContext): string | null {
  const { maxHitPoints } = character;
  if (maxHitPoints === undefined) return null;
  return healingRate(maxHitPoints, powerAround(character, world)?.healingSteps ?? 0, world.rules);
}

/** What so many days at a rate are worth. The character's next event records the dice. */
export function rollHealing(id: string, rate: string, days: number, world: RuleContext): number {
  return range(1, days).reduce((sum) => sum + rollNotation(rate, id, 'healing', world), 0);
}
