import { field, totalOf, wordKey, type FieldType } from '@leyline/kernel/public';
import { addsTo, modifiersTo, type Influence } from '@leyline/mechanics';
import type { Character } from '../characters/character.js';
import { SPELL_TYPES, type SpellType } from '../words/magic.js';
import { heldBy, isItem, TALISMAN_TYPES, type Item, type TalismanType } from './state.js';

/** "Death & necromancy", "necromancy" and "elemental fire" are each read as the type that they mean. */
function typeMeant(text: string): string {
  const word = wordKey(text)
    .replace(/^elemental-/, '')
    .replace('-and-', '-');
  const meant = TALISMAN_TYPES.find((type) => {
    const parts = type.split('-and-');
    return parts.includes(word) || parts.join('-') === word;
  });
  return meant ?? text;
}

export const talismanType: FieldType<TalismanType> = {
  ...field.word(TALISMAN_TYPES),
  read: (value) => (typeof value === 'string' ? typeMeant(value) : value),
};

export function spellTypesOf(type: TalismanType): SpellType[] {
  const parts = type.split('-and-');
  return SPELL_TYPES.filter((each) => parts.includes(each));
}

interface Typed {
  readonly types: readonly SpellType[];
}

export function isOfType({ types }: Typed, type: TalismanType): boolean {
  return spellTypesOf(type).some((each) => types.includes(each));
}

/** A talisman speaks only in a ceremony that is worked with it, and so is none of a sheet's standing influences. */
function influenceOf({ talisman }: Item): Influence[] {
  if (!talisman) return [];
  const against = talisman.types.flatMap(spellTypesOf);
  return [{ source: 'talisman', hooks: [addsTo(['ceremony'], talisman.bonus, { against })] }];
}

export function talismanBonus(item: Item | undefined, { types }: Typed): number {
  return item ? totalOf(modifiersTo(influenceOf(item), 'ceremony', types)) : 0;
}

/** The one that adds most to a known ceremony, among those of the lead's traditions, or of the one asked for. */
export function bestTalisman(lead: Character, spell: Typed, asked: string | undefined): Item | undefined {
  const serves = ({ known, tradition }: Item) =>
    known === 'everything' && lead.traditions.includes(tradition) && tradition === (asked ?? tradition);
  return heldBy(lead, isItem)
    .filter((item) => serves(item) && talismanBonus(item, spell) > 0)
    .sort((a, b) => talismanBonus(b, spell) - talismanBonus(a, spell))[0];
}
