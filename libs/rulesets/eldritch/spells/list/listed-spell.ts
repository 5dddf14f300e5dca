export const SHADES = ['white', 'grey', 'black'] as const;
export type Shade = (typeof SHADES)[number];

export const ELEMENTS = ['air', 'earth', 'fire', 'water'] as const;

/** The types that the book's list marks. */
export const TAGGED_TYPES = [
  'death',
  'necromancy',
  'enchantment',
  'illusion',
  'transmogrification',
  ...ELEMENTS,
] as const;
export type TaggedType = (typeof TAGGED_TYPES)[number];

/** The types that the rules speak of but the list leaves unmarked. */
const LABELLED_TYPES = [
  'blast',
  'detection',
  'healing',
  'movement',
  'protection',
  'summoning',
  'wall',
] as const;
export type LabelledType = (typeof LABELLED_TYPES)[number];

export const SPELL_TYPES = [...TAGGED_TYPES, ...LABELLED_TYPES] as const;
export type SpellType = (typeof SPELL_TYPES)[number];

export type SpellLevel = 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;

export interface CastingTime {
  readonly amount: number;
  readonly unit: 'rounds' | 'turns' | 'hours' | 'days';
}

export interface UseLimit {
  readonly uses: number;
  readonly per: 'hour' | 'day' | 'week' | 'month' | 'season' | 'year';
}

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
