import { hinted, idOf, nullable, quantity } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Spell } from '../spells/spell.js';

/** Spells of level 0 take none of the capacity. */
export const MOST_MEMORIZED = 100;

export const Memorized = Type.Object({
  spell: idOf(Spell),
  level: Type.Integer(),
  effectLevel: hinted(Type.Integer(), { title: 'Level of effect' }),
  fromBook: Type.Boolean(),
  until: quantity('moment', { description: 'When it lapses, even without sleep' }),
});

export const Page = Type.Object({ spell: idOf(Spell), learned: Type.Boolean() });
type Page = Static<typeof Page>;

/** A spell that the mage knows, however it came to, needs no study from the book. */
export function pagesOf({
  spellBook,
  spells,
}: {
  spellBook: Page[] | null;
  spells: string[];
}): Page[] | null {
  return (
    spellBook?.map(({ spell, learned }) => ({ spell, learned: learned || spells.includes(spell) })) ?? null
  );
}

export const Memory = Type.Object({
  memorized: Type.Array(Memorized),
  spellBook: nullable(Type.Array(Page)),
  sleptAt: hinted(quantity('moment'), { title: 'Last slept' }),
  studied: Type.Boolean({ description: 'It has spent its hour with the book since it slept' }),
});
