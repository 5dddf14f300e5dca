import { kind, type Entity } from '@leyline/kernel/public';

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

export const HIGHEST_CEREMONY = 6;

/** As much of a spell as those know who stand below the spells. */
export interface AnySpell extends Entity {
  readonly name: string;
  readonly level: number;
  readonly types: readonly SpellType[];
}
export const AnySpell = kind<AnySpell>('spell');
