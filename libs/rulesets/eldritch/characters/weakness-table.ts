import {
  integerBetween,
  defineTable,
  closedObject,
  oneOf,
  oneRowEach,
  range,
  rowWhere,
  Word,
  type Issue,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { CHAPTER } from '../book.js';
import { ABILITIES } from '../words/creatures.js';
import { Penalties } from '../words/penalties.js';
import { WEAKNESS_DIE } from '../words/rolls.js';

export const WEAKNESSES = defineTable({
  id: 'weaknesses',
  provenance: 'printed',
  source: `${CHAPTER}, Corruption`,
  row: closedObject({
    roll: integerBetween(1, WEAKNESS_DIE),
    weakness: Word,
    drains: Type.Optional(closedObject({ ability: oneOf(ABILITIES), points: integerBetween(1, 15) })),
    penalties: Type.Optional(Penalties),
    once: Type.Optional(Type.Boolean({ description: 'Its penalties do not add up' })),
    mostTimes: Type.Optional(integerBetween(1, 1000)),
  }),
  rows: [
    { roll: 1, weakness: 'disfigured', penalties: { reaction: -2 } },
    { roll: 2, weakness: 'distrusted', penalties: { reactionSteps: -1 } },
    { roll: 3, weakness: 'enervated', drains: { ability: 'con', points: 2 } },
    { roll: 4, weakness: 'frightening-to-beasts', penalties: { reactionWithAnimals: -4 }, once: true },
    { roll: 5, weakness: 'haunted', penalties: { hearNoise: -2, initiative: -1, surprise: -1 } },
    { roll: 6, weakness: 'mad' },
    { roll: 7, weakness: 'mutated' },
    { roll: 8, weakness: 'nocturnal', penalties: { sunlight: -2 } },
    { roll: 9, weakness: 'obsessed', drains: { ability: 'wis', points: 2 } },
    { roll: 10, weakness: 'sleepless', mostTimes: 5 },
  ],
  fault: (rows) =>
    rows.every(({ mostTimes }) => mostTimes !== undefined)
      ? 'must have a weakness without mostTimes, or rolling again might never end'
      : oneRowEach('roll', range(1, WEAKNESS_DIE))(rows),
});

/** What is wrong with a weakness on a sheet. */
export function weaknessIssues(name: string, times: number, rules: WorldRules): Issue[] {
  const path = `weaknesses.${name}`;
  const table = rules.table(WEAKNESSES);
  const rows = table.filter(({ weakness }) => weakness === name);
  if (rows.length === 0) {
    return [{ path, message: `is not a weakness (use ${table.map(({ weakness }) => weakness).join(', ')})` }];
  }
  const most = Math.max(...rows.map(({ mostTimes = Infinity }) => mostTimes));
  return times > most ? [{ path, message: `must be at most ${most}` }] : [];
}

export function weaknessRow(name: string, rules: WorldRules): (typeof WEAKNESSES.rows)[number] {
  return rowWhere(rules.table(WEAKNESSES), ({ weakness }) => weakness === name);
}
