import type { LabelledType, Shade, TaggedType } from '../../words/magic.js';
import type { CastingTime, UseLimit } from '../doing/terms.js';
import type { ListedSpell, SpellLevel } from './listed-spell.js';

export const ONE_TURN: CastingTime = { amount: 1, unit: 'turns' };

export const DAILY: UseLimit = { uses: 1, per: 'day' };
export const WEEKLY: UseLimit = { uses: 1, per: 'week' };
export const DAILY_FOR_EACH_ELEMENT: UseLimit = { ...DAILY, eachOption: true };

/** A spell as the data files write it: only what sets it apart. */
interface Entry {
  readonly name: string;
  readonly level: SpellLevel;
  /** Printed in the book. */
  readonly tags?: readonly TaggedType[];
  /** Model-labelled. */
  readonly labels?: readonly LabelledType[];
  readonly reversible?: true;
  readonly castingTime?: CastingTime;
  readonly limit?: UseLimit;
}

interface ShadedEntry extends Entry {
  readonly shade: Shade;
  readonly shadeLabelled?: true;
}

export function listSpells(shade: Shade, entries: readonly Entry[]): readonly ListedSpell[] {
  return entries.map((entry) => listed({ ...entry, shade }));
}

export function listRituals(entries: readonly ShadedEntry[]): readonly ListedSpell[] {
  return entries.map(listed);
}

function listed({ tags = [], labels = [], ...entry }: ShadedEntry): ListedSpell {
  return {
    name: entry.name,
    level: entry.level,
    shade: entry.shade,
    shadeLabelled: entry.shadeLabelled ?? false,
    types: [...tags, ...labels],
    labelledTypes: labels,
    reversible: entry.reversible ?? false,
    castingTime: entry.castingTime ?? null,
    limit: entry.limit ?? null,
  };
}
