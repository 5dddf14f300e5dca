import { DAY, rowWhere, type WorldRules } from '@leyline/kernel';
import type { Character } from '../characters/character.js';
import { ITEM_BONUS_COSTS, MAGIC_ITEM_COSTS } from './costs.js';
import type { Formula, MagicItem, Use } from './state.js';

/** One enchantment's price before any formula or proficiency. `level` is that of its spell, or counts as it. */
export interface Price {
  readonly cost: number;
  readonly duration: number;
  readonly level: number;
}

/** Charges never make an item quicker than one of a single use. */
export function priceOfSpell(level: number, use: Use, charges: number, rules: WorldRules): Price {
  const { gp, weeks, days } = rowWhere(rules.table(MAGIC_ITEM_COSTS), (row) => row.use === use);
  const least = use === 'charged' ? priceOfSpell(level, 'once', 1, rules).duration : 0;
  const duration = Math.max(rules.seconds({ weeks, days }) * level * charges, least);
  return { cost: gp * level * charges, duration, level };
}

const GP_OF_WEAPON_PER_MONTH = 10;

/** `plain` is the weapon's cost in gp, or the armor's Armor Class. */
export function priceOfBonus(
  { form, bonus: from }: MagicItem,
  to: number,
  plain: number,
  rules: WorldRules,
): Price {
  const table = rules.table(ITEM_BONUS_COSTS);
  const steps = table.filter(({ bonus }) => from < bonus && bonus <= to);
  const months = steps.map(({ bonus }) => {
    if (form === 'weapon') return plain / GP_OF_WEAPON_PER_MONTH;
    return bonus === 1 ? plain : 1;
  });
  const duration = months.reduce((sum, each) => sum + Math.round(each * rules.seconds({ months: 1 })), 0);
  return {
    cost: steps.reduce((sum, { gp }) => sum + gp, 0),
    duration: Math.max(duration, DAY),
    level: rowWhere(table, ({ bonus }) => bonus === to).spellLevel,
  };
}

function isSame(one: Formula, other: Formula): boolean {
  return (
    one.form === other.form && one.bonus === other.bonus && one.spell === other.spell && one.use === other.use
  );
}

export function hasFormula({ research }: Character, wanted: Formula): boolean {
  return research?.formulas?.some((formula) => isSame(formula, wanted)) ?? false;
}

export function hasSample({ research }: Character, wanted: Formula): boolean {
  return (research?.magicItems ?? [])
    .flatMap(({ form, bonus, powers }) => [
      { form, bonus },
      ...powers.map(({ spell, use }) => ({ form, spell, use })),
    ])
    .some((sample) => isSame(sample, wanted));
}
