import { kind, nullable, objectShowing, refuse, type Entity, type Refusal } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';

export const HIGHEST_SPELL = 9;

/** The classes that have a list. A vaudin's is the druid's, and an arcanist's the sorcerer's. */
export const SPELL_LISTS = ['arcanist', 'vaudin'] as const;
export type SpellList = (typeof SPELL_LISTS)[number];

export const SpellFacts = Type.Object({
  name: Type.String(),
  levels: objectShowing(
    ['arcanist', 'vaudin'],
    { arcanist: nullable(Type.Integer()), vaudin: nullable(Type.Integer()) },
    { description: 'Its level on each class’s list, or null' },
  ),
  level: Type.Integer({ description: 'As a spell-like ability: the lower of its levels on these lists' }),
  needsResearch: Type.Boolean({ description: 'Undiscovered: an arcanist can gain it only by research' }),
});

export interface Spell extends Entity, Readonly<Static<typeof SpellFacts>> {
  readonly listed: boolean;
}

export const Spell = kind<Spell>('spell');

export function levelOn(list: SpellList, { name, levels }: Spell): number | Refusal {
  return (
    levels[list] ?? refuse('not-on-list', `${name} is not on the ${list}’s list. See /spells?list=${list}.`)
  );
}

/** What a spell weighs where spell levels are bought or priced: a 0-level one counts as half. */
export function weightOf(spellLevel: number): number {
  return spellLevel === 0 ? 0.5 : spellLevel;
}

/** The level at which a druid or a wizard, the quickest of casters, first casts a spell. */
export function lowestCasterLevel(spellLevel: number): number {
  return Math.max(1, 2 * spellLevel - 1);
}
