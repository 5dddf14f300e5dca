import { wordKey } from '@leyline/kernel';
import { PRICE_PER_LEVEL, type Spell, type SpellTerms } from '../spell.js';
import type { Entry } from './entry.js';
import { FIFTH_LEVEL } from './fifth-level.js';
import { FIRST_LEVEL } from './first-level.js';
import { FOURTH_LEVEL } from './fourth-level.js';
import { SECOND_LEVEL } from './second-level.js';
import { THIRD_LEVEL } from './third-level.js';

export function termsOf(entry: Entry, level: number): SpellTerms {
  const { name, summary, range, duration, area } = entry;
  const {
    defaultPrice = PRICE_PER_LEVEL * level,
    save = null,
    aim = 'none',
    sustained = aim === 'none',
  } = entry;
  const { figures = {}, rolled = {}, hazards = [] } = entry;
  return {
    name,
    level,
    defaultPrice,
    summary,
    range,
    duration,
    area,
    save,
    aim,
    sustained,
    figures,
    rolled,
    hazards,
  };
}

export const BOOK_SPELLS: ReadonlyMap<string, Spell> = new Map(
  [FIRST_LEVEL, SECOND_LEVEL, THIRD_LEVEL, FOURTH_LEVEL, FIFTH_LEVEL]
    .flatMap((entries, index) => entries.map((entry) => termsOf(entry, index + 1)))
    .map((terms) => [wordKey(terms.name), { id: wordKey(terms.name), ...terms, listed: true }]),
);
