import { defineTable, exactly, wordKey, type WorldRules } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { HANDBOOK_SRD } from '../book.js';
import type { Character } from './character.js';

export const PERFORMANCE_PROFICIENCIES = defineTable({
  id: 'performance-proficiencies',
  provenance: 'public',
  source: HANDBOOK_SRD,
  row: exactly({ proficiency: Type.String({ minLength: 1, maxLength: 64 }) }),
  rows: ['chanting', 'dancing', 'epic poetry', 'playing instruments', 'singing', 'storytelling'].map(
    (art) => ({
      proficiency: `performance (${art})`,
    }),
  ),
});

/** The sheet's spelling: "Performance: Chanting" is `performance (chanting)`. */
export function spellProficiency(text: string): string {
  const [general = '', ...specialty] = text
    .toLowerCase()
    .split(/[():,]/)
    .map((part) => part.replace(/[\s_]+/g, ' ').trim())
    .filter((part) => part !== '');
  return specialty.length > 0 ? `${general} (${specialty.join(' ')})` : general;
}

/** The ranks that a character has in these proficiencies together, each given as `wordKey` spells it. */
export function ranksIn({ proficiencies }: Character, ...keys: string[]): number {
  return Object.entries(proficiencies).reduce(
    (sum, [held, ranks]) => sum + (keys.includes(wordKey(held)) ? ranks : 0),
    0,
  );
}

/** A sheet that says only "performance" is taken to mean one that serves. */
export function isPerformer({ proficiencies }: Character, rules: WorldRules): boolean {
  return Object.keys(proficiencies)
    .map(wordKey)
    .some(
      (held) =>
        held === 'performance' ||
        rules.table(PERFORMANCE_PROFICIENCIES).some(({ proficiency }) => wordKey(proficiency) === held),
    );
}
