import type { Alignment } from '../words/creatures.js';
import { ELEMENTS, type Shade, type SpellType } from '../words/magic.js';
import type { PowerEffects, Source } from './power.js';

/** As much of a spell as a place heeds. */
interface Magic {
  readonly shade: Shade;
  readonly types: readonly SpellType[];
}

export function favours(source: Source, { shade, types }: Magic): boolean {
  if (source === 'chaos') return shade === 'black';
  if (source === 'law') return shade === 'white';
  return types.includes(source);
}

function opposes(source: Source, { shade, types }: Magic): boolean {
  if (source === 'chaos') return shade === 'white';
  if (source === 'law') return shade === 'black';
  return ELEMENTS.some((element) => element !== source && types.includes(element));
}

function allOf(place: PowerEffects): PowerEffects[] {
  return [place, ...(place.stacked ?? [])];
}

/** What a place adds to the caster's level, for the spell's effect alone: its best favour, and its worst opposition. */
function placeLevels(place: PowerEffects, spell: Magic): number {
  const levels = allOf(place).map(({ source, favouredLevels, opposedLevels }) => {
    if (favours(source, spell)) return favouredLevels;
    return opposes(source, spell) ? opposedLevels : 0;
  });
  return Math.max(0, ...levels) + Math.min(0, ...levels);
}

/** The level at which a spell takes effect. */
export function effectLevel(casterLevel: number, spell: Magic, place: PowerEffects | null): number {
  return Math.max(1, casterLevel + (place ? placeLevels(place, spell) : 0));
}

export function throwBonusOf(power: PowerEffects, spell: Magic, alignment: Alignment): number {
  const { source, bonusForAnyMagic = false, throwBonus } = power;
  if (source === 'law' && alignment !== 'lawful') return 0;
  const isNecromancyInSinkhole = source === 'chaos' && spell.types.includes('necromancy');
  return bonusForAnyMagic || favours(source, spell) || isNecromancyInSinkhole ? throwBonus : 0;
}

export function placeThrowBonus(place: PowerEffects, spell: Magic, alignment: Alignment): number {
  const bonuses = allOf(place).map((power) => throwBonusOf(power, spell, alignment));
  return Math.max(0, ...bonuses) + Math.min(0, ...bonuses);
}
