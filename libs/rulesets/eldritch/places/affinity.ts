import type { Alignment } from '../characters/character.js';
import { ELEMENTS } from '../spells/list/index.js';
import type { Spell } from '../spells/spell.js';
import type { PowerEffects, Source } from './power.js';

export function favours(source: Source, { shade, types }: Spell): boolean {
  if (source === 'chaos') return shade === 'black';
  if (source === 'law') return shade === 'white';
  return types.includes(source);
}

function opposes(source: Source, { shade, types }: Spell): boolean {
  if (source === 'chaos') return shade === 'white';
  if (source === 'law') return shade === 'black';
  return ELEMENTS.some((element) => element !== source && types.includes(element));
}

/** What a place of power adds to the caster's level, for the spell's effect alone. */
function placeLevels(place: PowerEffects, spell: Spell): number {
  if (favours(place.source, spell)) return place.favouredLevels;
  return opposes(place.source, spell) ? place.opposedLevels : 0;
}

/** The level at which a spell takes effect. */
export function effectLevel(casterLevel: number, spell: Spell, place: PowerEffects | null): number {
  return Math.max(1, casterLevel + (place ? placeLevels(place, spell) : 0));
}

export function placeThrowBonus(place: PowerEffects, spell: Spell, alignment: Alignment): number {
  const { source, bonusForAnyMagic = false, throwBonus } = place;
  if (source === 'law' && alignment !== 'lawful') return 0;
  const isNecromancyInSinkhole = source === 'chaos' && spell.types.includes('necromancy');
  return bonusForAnyMagic || favours(source, spell) || isNecromancyInSinkhole ? throwBonus : 0;
}
