import {
  integerBetween,
  defineTable,
  closedObject,
  oneKeyEach,
  oneRowEach,
  range,
  rowWhere,
  Word,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { HANDBOOK_SRD } from '../book.js';
import { HIGHEST_LEVEL, type Character } from '../characters/character.js';
import { ranksIn } from '../characters/proficiencies.js';
import type { Spell } from '../spells/spell.js';
import { HIGHEST_CEREMONY } from '../words/magic.js';

const DEFAULT_PROGRESSION = 'eldritch-4';
const POINTS_PER_RANK_OF_MUSIC = 2;

export const SPELL_POINTS = defineTable({
  id: 'spell-points',
  provenance: 'public',
  source: HANDBOOK_SRD,
  row: closedObject({
    progression: Word,
    points: Type.Array(integerBetween(0, 10_000), {
      minItems: HIGHEST_LEVEL,
      maxItems: HIGHEST_LEVEL,
      description: 'A day, from level 1',
    }),
  }),
  rows: [
    { progression: 'eldritch-4', points: [2, 3, 5, 7, 10, 15, 21, 29, 38, 50, 65, 81, 88, 99] },
    { progression: 'eldritch-3', points: [2, 2, 3, 5, 6, 7, 10, 12, 15, 21, 25, 29, 38, 47] },
    { progression: 'eldritch-2', points: [0, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 18, 21, 24] },
    { progression: 'eldritch-1', points: [0, 2, 2, 2, 3, 3, 4, 5, 5, 6, 7, 8, 9, 10] },
    { progression: 'arcane-4', points: [1, 2, 4, 6, 9, 12, 18, 25, 35, 47, 58, 77, 80, 95] },
    { progression: 'arcane-3', points: [1, 2, 3, 4, 5, 6, 8, 10, 12, 18, 25, 30, 35, 40] },
    { progression: 'arcane-2', points: [0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 18, 21] },
    { progression: 'arcane-1', points: [0, 1, 1, 1, 2, 2, 3, 4, 4, 5, 6, 7, 8, 9] },
    { progression: 'divine-4', points: [1, 2, 3, 6, 9, 21, 36, 48, 63, 75, 90, 102, 107, 126] },
    { progression: 'divine-3', points: [0, 1, 3, 5, 8, 19, 32, 43, 56, 67, 80, 90, 94, 112] },
    { progression: 'divine-2', points: [0, 1, 2, 4, 6, 14, 24, 32, 42, 50, 60, 68, 71, 84] },
    { progression: 'divine-1', points: [0, 0, 1, 1, 2, 3, 4, 5, 6, 10, 14, 19, 24, 30] },
  ],
  fault(rows) {
    const progressions = rows.map(({ progression }) => progression);
    return oneKeyEach('the progression', [DEFAULT_PROGRESSION, ...progressions], progressions);
  },
});

export const SPELL_POINT_COSTS = defineTable({
  id: 'spell-point-costs',
  provenance: 'public',
  source: HANDBOOK_SRD,
  row: closedObject({ level: integerBetween(1, HIGHEST_CEREMONY), points: integerBetween(1, 10_000) }),
  rows: [1, 2, 3, 5, 7, 10].map((points, index) => ({ level: index + 1, points })),
  fault: oneRowEach('level', range(1, HIGHEST_CEREMONY), 'level'),
});

export function spellPointsOf(singer: Character, rules: WorldRules): { perDay: number; left: number } {
  const { level, progression = DEFAULT_PROGRESSION, spellPointsSpent = 0 } = singer;
  const { points } = rowWhere(rules.table(SPELL_POINTS), (row) => row.progression === progression);
  const ofClass = singer.kind === 'spellsinger' ? (points[level - 1] ?? 0) : 0;
  const perDay = ofClass + POINTS_PER_RANK_OF_MUSIC * ranksIn(singer, 'magical-music');
  return { perDay, left: Math.max(0, perDay - spellPointsSpent) };
}

export function costOf(spell: Spell, rules: WorldRules): number {
  return rowWhere(rules.table(SPELL_POINT_COSTS), ({ level }) => level === spell.level).points;
}
