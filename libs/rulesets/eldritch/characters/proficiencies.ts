import {
  defineTable,
  closedObject,
  memoized,
  ownValue,
  wordKey,
  type WorldRules,
} from '@leyline/kernel/public';
import { addsTo, grants, type Hook, type Influence } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { HANDBOOK_SRD } from '../book.js';
import { NAMED_PROFICIENCIES, type Proficiency } from '../words/creatures.js';
import { ranksGivenBy, type Effect } from './effect.js';

export const PERFORMANCE_PROFICIENCIES = defineTable({
  id: 'performance-proficiencies',
  provenance: 'public',
  source: HANDBOOK_SRD,
  row: closedObject({ proficiency: Type.String({ minLength: 1, maxLength: 64 }) }),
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
  return ownValue(OTHER_NAMES, key) ?? key;
}

interface Skilled {
  readonly proficiencies: Readonly<Record<string, number>>;
  readonly effects?: readonly Effect[];
}

/** What so many ranks add to a throw. */
const AIDS: readonly [Proficiency, (ranks: number) => Hook][] = [
  ['ceremonial-magic', (ranks) => addsTo(['proficiency'], 4 * (ranks - 1), { against: ['identifying'] })],
  ['magical-engineering', (ranks) => addsTo(['research'], ranks)],
  ['second-sight', () => addsTo(['saves'], 4, { against: ['disbelief'] })],
];

// Spelling a name out is slow, and every command asks. A sheet's proficiencies are replaced, never changed.
const ownRanks = memoized((proficiencies: Skilled['proficiencies']): ReadonlyMap<string, number> => {
  const ranks = new Map<string, number>();
  for (const [name, held] of Object.entries(proficiencies)) {
    const key = proficiencyKey(name);
    ranks.set(key, (ranks.get(key) ?? 0) + held);
  }
  return ranks;
});

/** With those that are borrowed. */
function ranksByKey(character: Skilled): ReadonlyMap<string, number> {
  return (character.effects ?? []).reduce(
    (ranks, { proficiency: key }) => (key ? new Map(ranks).set(key, (ranks.get(key) ?? 0) + 1) : ranks),
    ownRanks(character.proficiencies),
  );
}

export const isNamedProficiency = (key: string) => NAMED_PROFICIENCIES.some((named) => named === key);

/** Each that the rules name is a trait, which an effect can grant too. */
export function proficiencyInfluences(character: Skilled): Influence[] {
  const influences: Influence[] = [];
  for (const [source, ranks] of ranksByKey(character)) {
    if (isNamedProficiency(source)) influences.push({ source, hooks: [grants(source, ranks)] });
  }
  for (const [source, aid] of AIDS) {
    const ranks = ranksIn(character, source);
    if (ranks > 0) influences.push({ source, hooks: [aid(ranks)] });
  }
  return influences;
}

/** The ranks in a proficiency that a table or an item names. */
export function ranksNamed(character: Skilled, name: string): number {
  return ranksByKey(character).get(proficiencyKey(name)) ?? 0;
}

/** The ranks that a character has, or is lent, in these proficiencies together. */
export function ranksIn(character: Skilled, ...keys: Proficiency[]): number {
  const { effects = [] } = character;
  const lent = (key: Proficiency) => effects.reduce((sum, effect) => sum + ranksGivenBy(effect, key), 0);
  return keys.reduce((sum, key) => sum + (ranksByKey(character).get(key) ?? 0) + lent(key), 0);
}

/** A sheet that says only "performance" is taken to mean one that serves. */
export function isPerformer(character: Skilled, rules: WorldRules): boolean {
  const serves = (held: string) =>
    rules.table(PERFORMANCE_PROFICIENCIES).some(({ proficiency }) => proficiencyKey(proficiency) === held);
  return ranksIn(character, 'performance') > 0 || [...ranksByKey(character).keys()].some(serves);
}
