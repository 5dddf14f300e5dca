import {
  integerBetween,
  chanceOf,
  defineTable,
  closedObject,
  oneRowEach,
  range,
  rowWhere,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { ACKS_CAMPAIGNS } from '../book.js';
import { abilityModifier } from '../characters/abilities.js';
import { casterLevel, Character, HIGHEST_LEVEL } from '../characters/character.js';
import { bonusesTo, inLight } from '../conditions/effects.js';
import { THROW_DIE, throwAgainst, type Throw } from '../throws.js';
import type { SpellType } from '../words/magic.js';

const FAILS_UP_TO = 3;
const LEVELS = range(0, HIGHEST_LEVEL);

export const RESEARCH_TARGETS = defineTable({
  id: 'research-targets',
  provenance: 'public',
  source: ACKS_CAMPAIGNS,
  row: closedObject({ level: integerBetween(0, HIGHEST_LEVEL), target: integerBetween(1, 30) }),
  rows: LEVELS.map((level) => ({ level, target: level === 0 ? 18 : 17 - level })),
  fault: oneRowEach('level', LEVELS, 'level'),
});

export function researchTarget(level: number, rules: WorldRules): number {
  return rowWhere(rules.table(RESEARCH_TARGETS), (row) => row.level === level).target;
}

/** A magic research throw. `bonuses` are those of the occasion, by source. */
export function researchThrow(
  character: Character,
  bonuses: Record<string, number>,
  rules: WorldRules,
  { types = [], sunlight }: { types?: readonly SpellType[]; sunlight?: boolean } = {},
): Throw {
  return throwAgainst(researchTarget(casterLevel(character), rules), {
    intelligence: abilityModifier(character.abilities.int, rules),
    ...bonusesTo(character, 'research', [...types, ...inLight(sunlight)], rules),
    ...bonuses,
  });
}

function succeeds(roll: number, { needed }: Throw): boolean {
  return roll > FAILS_UP_TO && roll >= needed;
}

export function researchChances(attempt: Throw): Throw & { success: number; failure: number } {
  const success = chanceOf([THROW_DIE], (roll) => succeeds(roll, attempt));
  const failure = chanceOf([THROW_DIE], (roll) => !succeeds(roll, attempt));
  return { ...attempt, success, failure };
}

/** The character's next event records the die. */
export function rollResearch(id: string, attempt: Throw, world: RuleContext) {
  const roll = world.roll(Character, id, 'research', THROW_DIE);
  return { outcome: succeeds(roll, attempt) ? 'success' : 'failure', ...attempt, roll } as const;
}
