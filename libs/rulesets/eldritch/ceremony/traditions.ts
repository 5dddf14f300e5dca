import {
  defineTable,
  closedObject,
  oneKeyEach,
  oneOf,
  ownValue,
  refuse,
  Word,
  type Issue,
  type Refusal,
  type WorldRules,
} from '@leyline/kernel/public';
import { HANDBOOK_SRD } from '../book.js';
import { isCeremonialist, type Character } from '../characters/character.js';
import { MISHAP_TABLES } from '../mishaps/effect.js';
import { wordIssues } from '../table-words.js';
import { HIGHEST_CEREMONY } from '../words/magic.js';

export const HIGHEST_IMPLEMENTS = HIGHEST_CEREMONY;

export const TRADITIONS = defineTable({
  id: 'traditions',
  provenance: 'public',
  source: HANDBOOK_SRD,
  row: closedObject({ tradition: Word, mishapTable: oneOf(MISHAP_TABLES) }),
  rows: [
    { tradition: 'antiquarian', mishapTable: 'antiquarian/sylvan/runic' },
    { tradition: 'chthonic', mishapTable: 'chthonic' },
    { tradition: 'liturgical', mishapTable: 'liturgical/theurgical' },
    { tradition: 'runic', mishapTable: 'antiquarian/sylvan/runic' },
    { tradition: 'shamanic', mishapTable: 'shamanic' },
    { tradition: 'sylvan', mishapTable: 'antiquarian/sylvan/runic' },
    { tradition: 'theurgical', mishapTable: 'liturgical/theurgical' },
  ],
  fault(rows) {
    const traditions = rows.map(({ tradition }) => tradition);
    return oneKeyEach('the tradition', traditions, traditions);
  },
});

export function traditionIssues(name: string, path: string, rules: WorldRules): Issue[] {
  const known = rules.table(TRADITIONS).map(({ tradition }) => tradition);
  return wordIssues(name, path, 'tradition', known);
}

export function checkCeremonialist(character: Character): Refusal | undefined {
  if (isCeremonialist(character)) return undefined;
  return refuse(
    'not-a-ceremonialist',
    `${character.name} is no ceremonialist. Only they, and casters with a tradition, work ceremonies.`,
  );
}

export interface Implements {
  readonly tradition: string;
  readonly level: number;
}

/** The sets that a character both holds and knows how to use, the best first. */
export function usableImplements(character: Character): Implements[] {
  return character.traditions
    .map((tradition) => ({ tradition, level: ownValue(character.implements, tradition) }))
    .filter((set): set is Implements => set.level !== undefined)
    .sort((a, b) => b.level - a.level);
}
