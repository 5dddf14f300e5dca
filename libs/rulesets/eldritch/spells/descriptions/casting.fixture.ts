import { DEFAULT_CALENDAR, type Calendar } from '@leyline/kernel';
import { formIn, type Variant } from '../doing/doing.js';
import type { Sense } from '../doing/terms.js';
import { isReversible, type Spell } from '../spell.js';
import { CATALOGUE, reportCasting, type SpellRoll } from './index.js';

export function spellOf(id: string): Spell {
  const spell = CATALOGUE.get(id);
  if (!spell) throw new Error(`The list has no ${id}.`);
  return spell;
}

/** Every form of every spell, as the fields of a command. */
export const FORMS: ({ spell: string } & Variant)[] = [...CATALOGUE.values()].flatMap((spell) =>
  (isReversible(spell) ? [{}, { reversed: true }] : [{}]).flatMap((side) => {
    const options = formIn(spell, side).choice?.options.map((option) => ({ option })) ?? [{}];
    return options.map((option) => ({ spell: spell.id, ...side, ...option }));
  }),
);

interface Details extends Variant {
  readonly calendar?: Calendar;
  readonly missingSenses?: Sense[];
  readonly rolls?: Partial<Record<SpellRoll, number[]>>;
}

/** Dice that are not given show their highest face. */
export function cast(id: string, level: number, details: Details = {}) {
  const { rolls = {}, reversed = false, calendar = DEFAULT_CALENDAR, missingSenses } = details;
  const spell = spellOf(id);
  const form = formIn(spell, details);
  const dice: { purpose: SpellRoll; sides: number }[] = [];
  const { report } = reportCasting(
    { spell, form, reversed, level, calendar, missingSenses, saveBonus: () => 0 },
    (purpose, sides) => {
      const index = dice.filter((die) => die.purpose === purpose).length;
      dice.push({ purpose, sides });
      return rolls[purpose]?.[index] ?? sides;
    },
  );
  return { report, dice };
}

export const report = (id: string, level: number, details?: Details) => cast(id, level, details).report;
