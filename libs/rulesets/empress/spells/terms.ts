import { rollsOf, type Deed } from './deeds.js';
import { TIME_UNITS, type Dice } from './measure.js';
import { PRICE_PER_LEVEL, type SpellTerms } from './spell.js';

type Stated = 'name' | 'summary' | 'range' | 'duration' | 'area';

/** A spell as the list writes it: its level comes from its page, and what it leaves out it does not have. */
export type Entry = Pick<SpellTerms, Stated> & Partial<Omit<SpellTerms, Stated | 'level'>>;

/**
 * What a spell does that states no deeds: its damage, and being borne for as long as it lasts. Those that 0.1.0
 * defined are folded by this, so it must stay as it is.
 */
export function plainDeeds(
  { duration, sustained }: Pick<SpellTerms, 'duration' | 'sustained'>,
  damage?: Dice,
): Deed[] {
  const lasts = duration.unit in TIME_UNITS || ['indefinite', 'until ended'].includes(duration.unit);
  const harm: Deed[] = damage ? [{ kind: 'harm', dice: damage }] : [];
  const lay: Deed = sustained ? { kind: 'lay', on: 'caster', save: 'either' } : { kind: 'lay' };
  return lasts ? [...harm, lay] : harm;
}

export function termsOf(entry: Entry, level: number, damage?: Dice): SpellTerms {
  const { name, summary, range, duration, area, figures = {}, hazards = [], leftToJudge = null } = entry;
  const {
    defaultPrice = PRICE_PER_LEVEL * level,
    save = null,
    aim = 'none',
    sustained = aim === 'none',
  } = entry;
  const { effects = plainDeeds({ duration, sustained }, damage) } = entry;
  const rolled = { ...entry.rolled, ...Object.fromEntries(rollsOf(effects)) };
  const measures = { range, duration, area, figures };
  return {
    name,
    level,
    defaultPrice,
    summary,
    ...measures,
    save,
    aim,
    sustained,
    rolled,
    hazards,
    effects,
    leftToJudge,
  };
}
