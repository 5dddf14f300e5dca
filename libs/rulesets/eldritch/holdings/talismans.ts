import { field, wordKey, type FieldType } from '@leyline/kernel';
import type { Character } from '../characters/character.js';
import type { Spell } from '../spells/spell.js';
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

export const talismanType: FieldType = {
  ...field.word(TALISMAN_TYPES),
  read: (value) => (typeof value === 'string' ? typeMeant(value) : value),
};

export function spellTypesOf(type: TalismanType): SpellType[] {
  const parts = type.split('-and-');
  return SPELL_TYPES.filter((each) => parts.includes(each));
}

export function isOfType({ types }: Spell, type: TalismanType): boolean {
  return spellTypesOf(type).some((each) => types.includes(each));
}

/** The one that adds most to a known ceremony, among those of the lead's traditions, or of the one asked for. */
export function bestTalisman(lead: Character, spell: Spell, asked: string | undefined): Item | undefined {
  return heldBy(lead, isItem)
    .filter(
      ({ known, tradition, talisman }) =>
        known === 'everything' &&
        lead.traditions.includes(tradition) &&
        tradition === (asked ?? tradition) &&
        talisman?.types.some((type) => isOfType(spell, type)),
    )
    .sort((a, b) => (b.talisman?.bonus ?? 0) - (a.talisman?.bonus ?? 0))[0];
}
