import { wordKey } from '@leyline/kernel/public';
import type { Spell } from '../spell.js';
import { termsOf } from '../terms.js';
import { FIFTH_LEVEL } from './fifth-level.js';
import { FIRST_LEVEL } from './first-level.js';
import { FOURTH_LEVEL } from './fourth-level.js';
import { SECOND_LEVEL } from './second-level.js';
import { THIRD_LEVEL } from './third-level.js';

export const BOOK_SPELLS: ReadonlyMap<string, Spell> = new Map(
  [FIRST_LEVEL, SECOND_LEVEL, THIRD_LEVEL, FOURTH_LEVEL, FIFTH_LEVEL]
    .flatMap((entries, index) => entries.map((entry) => termsOf(entry, index + 1)))
    .map((terms) => [wordKey(terms.name), { id: wordKey(terms.name), ...terms, listed: true }]),
);
