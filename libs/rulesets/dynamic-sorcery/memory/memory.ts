import { idOf, nullable } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Spell } from '../spells/spell.js';

/** Spells of level 0 take none of the capacity. */
export const MOST_MEMORIZED = 100;

export const Memorized = Type.Object({
  spell: idOf(Spell),
  level: Type.Integer(),
  effectLevel: Type.Integer(),
  fromBook: Type.Boolean(),
  until: Type.Integer({ description: 'When it lapses, even without sleep' }),
});

export const Page = Type.Object({ spell: idOf(Spell), learned: Type.Boolean() });

export const Memory = Type.Object({
  memorized: Type.Array(Memorized),
  spellBook: nullable(Type.Array(Page)),
  sleptAt: Type.Integer(),
  studied: Type.Boolean({ description: 'It has spent its hour with the book since it slept' }),
});
