import { defineTable, exactly, own, wordKey, type WorldRules } from '@leyline/kernel';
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

/** Those that rules name. Others serve by being listed in a table. */
export const NAMED_PROFICIENCIES = [
  'alchemy',
  'apostasy',
  'battle-magic',
  'black-lore-of-zahar',
  'bright-lore-of-aura',
  'ceremonial-magic',
  'elementalism-air',
  'elementalism-earth',
  'elementalism-fire',
  'elementalism-water',
  'healing',
  'magical-engineering',
  'magical-music',
  'mastery-of-charms-and-illusions',
  'performance',
  'performance-chanting',
  'performance-singing',
  'second-sight',
  'transmogrification',
] as const;
export type Proficiency = (typeof NAMED_PROFICIENCIES)[number];

/** What Foundry VTT's compendium, the second edition and everyday speech call the handbook's proficiencies. */
const OTHER_NAMES: Readonly<Record<string, string>> = {
  'black-lore': 'black-lore-of-zahar',
  'bright-lore': 'bright-lore-of-aura',
  'master-of-charms-and-illusions': 'mastery-of-charms-and-illusions',
  'mastery-of-enchantments-and-illusions': 'mastery-of-charms-and-illusions',
  'performance-musical-instrument': 'performance-playing-instruments',
  'craft-gemsmith': 'craft-jewelling',
  'craft-smithing': 'craft-weapon-smithing',
};

/** The same for every name and spelling of one proficiency. */
export function proficiencyKey(name: string): string {
  const key = wordKey(name.replaceAll('&', ' and '));
  return own(OTHER_NAMES, key) ?? key;
}

function ranksOf({ proficiencies }: Character, keys: readonly string[]): number {
  return Object.entries(proficiencies).reduce(
    (sum, [held, ranks]) => sum + (keys.includes(proficiencyKey(held)) ? ranks : 0),
    0,
  );
}

/** The ranks in a proficiency that a table or an item names. */
export function ranksNamed(character: Character, name: string): number {
  return ranksOf(character, [proficiencyKey(name)]);
}

/** The ranks that a character has in these proficiencies together. */
export function ranksIn(character: Character, ...keys: Proficiency[]): number {
  return ranksOf(character, keys);
}

/** A sheet that says only "performance" is taken to mean one that serves. */
export function isPerformer({ proficiencies }: Character, rules: WorldRules): boolean {
  return Object.keys(proficiencies)
    .map(proficiencyKey)
    .some(
      (held) =>
        held === 'performance' ||
        rules
          .table(PERFORMANCE_PROFICIENCIES)
          .some(({ proficiency }) => proficiencyKey(proficiency) === held),
    );
}
