import {
  integerBetween,
  defineTable,
  closedObject,
  oneRowEach,
  range,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { LAST_ROW } from '../book.js';
import type { Character } from '../sheet/character.js';
import { modifierOf } from '../sheet/scores.js';
import { HIGHEST_SPELL } from '../spells/spell.js';
import { arcanistLevel } from './arcana.js';

const COLUMNS = HIGHEST_SPELL + 1;

export const SPELLS_PER_DAY = defineTable({
  id: 'arcanist-spells-per-day',
  provenance: 'public',
  source:
    'd20 System Reference Document 3.5 (github.com/olimot/srd-v3.5-md@c7f30a0, basic-rules-and-legal/character-classes-ii.md), the sorcerer',
  row: closedObject({
    level: integerBetween(1, LAST_ROW),
    slots: Type.Array(integerBetween(0, 100), {
      minItems: COLUMNS,
      maxItems: COLUMNS,
      description: 'By spell level, from 0',
    }),
  }),
  rows: [
    { level: 1, slots: [5, 3, 0, 0, 0, 0, 0, 0, 0, 0] },
    { level: 2, slots: [6, 4, 0, 0, 0, 0, 0, 0, 0, 0] },
    { level: 3, slots: [6, 5, 0, 0, 0, 0, 0, 0, 0, 0] },
    { level: 4, slots: [6, 6, 3, 0, 0, 0, 0, 0, 0, 0] },
    { level: 5, slots: [6, 6, 4, 0, 0, 0, 0, 0, 0, 0] },
    { level: 6, slots: [6, 6, 5, 3, 0, 0, 0, 0, 0, 0] },
    { level: 7, slots: [6, 6, 6, 4, 0, 0, 0, 0, 0, 0] },
    { level: 8, slots: [6, 6, 6, 5, 3, 0, 0, 0, 0, 0] },
    { level: 9, slots: [6, 6, 6, 6, 4, 0, 0, 0, 0, 0] },
    { level: 10, slots: [6, 6, 6, 6, 5, 3, 0, 0, 0, 0] },
    { level: 11, slots: [6, 6, 6, 6, 6, 4, 0, 0, 0, 0] },
    { level: 12, slots: [6, 6, 6, 6, 6, 5, 3, 0, 0, 0] },
    { level: 13, slots: [6, 6, 6, 6, 6, 6, 4, 0, 0, 0] },
    { level: 14, slots: [6, 6, 6, 6, 6, 6, 5, 3, 0, 0] },
    { level: 15, slots: [6, 6, 6, 6, 6, 6, 6, 4, 0, 0] },
    { level: 16, slots: [6, 6, 6, 6, 6, 6, 6, 5, 3, 0] },
    { level: 17, slots: [6, 6, 6, 6, 6, 6, 6, 6, 4, 0] },
    { level: 18, slots: [6, 6, 6, 6, 6, 6, 6, 6, 5, 3] },
    { level: 19, slots: [6, 6, 6, 6, 6, 6, 6, 6, 6, 4] },
    { level: 20, slots: [6, 6, 6, 6, 6, 6, 6, 6, 6, 6] },
  ],
  fault: oneRowEach('level', range(1, LAST_ROW)),
});

function tableSlots(arcanist: Character, rules: WorldRules): number[] {
  const level = Math.min(arcanistLevel(arcanist), LAST_ROW);
  return rules.table(SPELLS_PER_DAY).find((row) => row.level === level)?.slots ?? [];
}

export function highestArcanistSpell(arcanist: Character, rules: WorldRules): number {
  return tableSlots(arcanist, rules).findLastIndex((slots) => slots > 0);
}

function bonusSlots(spellLevel: number, charismaBonus: number): number {
  return spellLevel === 0 ? 0 : Math.max(0, Math.floor((charismaBonus - spellLevel) / 4) + 1);
}

/** By spell level, with a sorcerer's bonus spells for Charisma. */
export function spellsPerDay(arcanist: Character, rules: WorldRules): number[] {
  const bonus = modifierOf(arcanist, 'cha');
  return tableSlots(arcanist, rules).map((slots, level) =>
    slots > 0 ? slots + bonusSlots(level, bonus) : 0,
  );
}

export function slotsLeft(arcanist: Character, rules: WorldRules): number[] {
  const { study } = arcanist;
  return spellsPerDay(arcanist, rules).map((slots, level) =>
    study ? Math.max(0, slots - (study.slotsSpent[level] ?? 0)) : 0,
  );
}
