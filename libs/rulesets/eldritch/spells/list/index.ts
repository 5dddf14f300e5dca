import { BLACK_SPELLS } from './black.js';
import { GREY_SPELLS } from './grey.js';
import type { ListedSpell } from './listed-spell.js';
import { RITUALS } from './rituals.js';
import { WHITE_SPELLS } from './white.js';

export * from './listed-spell.js';
export * from './reverses.js';

export const SPELL_LIST: readonly ListedSpell[] = [
  ...BLACK_SPELLS,
  ...GREY_SPELLS,
  ...WHITE_SPELLS,
  ...RITUALS,
];
