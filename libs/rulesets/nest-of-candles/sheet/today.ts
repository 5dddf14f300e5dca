import { DAY, range } from '@leyline/kernel/public';
import { HIGHEST_SPELL } from '../spells/spell.js';

/** What a character has used of the powers that come so many times a day. */
export interface Today {
  /** Null while nothing is used, so that a quiet day sets no timer. */
  readonly endsAt: number | null;
  /** An arcanist's slots, by spell level. */
  readonly slots: number[];
  readonly aspects: number;
  readonly spellLike: Readonly<Record<string, number>>;
}

export const FRESH_DAY: Today = {
  endsAt: null,
  slots: range(0, HIGHEST_SPELL).map(() => 0),
  aspects: 0,
  spellLike: {},
};

export function used(today: Today, time: number, uses: Partial<Today> = {}): Today {
  return { ...today, ...uses, endsAt: (Math.floor(time / DAY) + 1) * DAY };
}
