import { DEFAULT_CALENDAR, wordKey } from '@leyline/kernel';
import { SPELL_LIST } from '../list/index.js';
import { reportCasting, type Casting, type Form, type SpellRoll, type Subject } from './index.js';

export const SPELLS = new Map(
  SPELL_LIST.map((spell) => [wordKey(spell.name), { id: wordKey(spell.name), ...spell, listed: true }]),
);

export function form(id: string, rest: Omit<Form, 'spell'> = {}): Form {
  const spell = SPELLS.get(id);
  if (!spell) throw new Error(`The list has no ${id}.`);
  return { spell, ...rest };
}

export function subject(count: number, sides: number, level = 1): Subject {
  return { level, healingRate: { count, sides } };
}

type Details = Partial<Casting> & { rolls?: Partial<Record<SpellRoll, number[]>> };

/** Dice that are not given show their highest face. */
export function cast(id: string, level: number, { rolls = {}, ...details }: Details = {}) {
  const dice: { purpose: SpellRoll; sides: number }[] = [];
  const report = reportCasting(
    { ...form(id), level, calendar: DEFAULT_CALENDAR, ...details },
    (purpose, sides) => {
      const index = dice.filter((die) => die.purpose === purpose).length;
      dice.push({ purpose, sides });
      return rolls[purpose]?.[index] ?? sides;
    },
  );
  return { report, dice };
}

export const report = (id: string, level: number, details?: Details) => cast(id, level, details).report;
