import type { LabelledType, Shade, SpellType } from '../../words/magic.js';
import type { CastingTime, UseLimit } from '../doing/terms.js';

export type SpellLevel = 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;

export interface ListedSpell {
  readonly name: string;
  readonly level: SpellLevel;
  readonly shade: Shade;
  /** The book gives no shade, so this one is model-labelled by its checklist. */
  readonly shadeLabelled: boolean;
  /** Empty for the few spells that fit no type. A spell tagged "any element" has all four. */
  readonly types: readonly SpellType[];
  /** Those of `types` that are model-labelled, from the spell's name and any description in the chapter. */
  readonly labelledTypes: readonly LabelledType[];
  readonly reversible: boolean;
  /** The time to cast it as a spell, where the chapter states one. Its ceremony takes longer. */
  readonly castingTime: CastingTime | null;
  /** How often one caster may cast it as a spell, where the chapter says. Its ceremony comes less often. */
  readonly limit: UseLimit | null;
}
