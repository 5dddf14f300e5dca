import { kind, nullable, oneOf } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';

export const HIGHEST_COMPLEXITY = 6;
export const HIGHEST_SPELL_LEVEL = 9;

export const ENERGIES = ['ambiguous', 'fire', 'cold', 'lightning'] as const;
export type Energy = (typeof ENERGIES)[number];

export const Figures = Type.Record(Type.String(), Type.Number(), {
  description: 'For the game that calls Leyline. Lengths are inches on the table',
});
export type Figures = Static<typeof Figures>;

export const SpellView = Type.Object({
  id: Type.String(),
  name: Type.String(),
  battle: Type.Boolean({ description: 'One of the 17 battle spells, and not this world’s own' }),
  level: Type.Integer({ description: 'For a battle spell, its complexity' }),
  complexity: Type.Integer(),
  casterLevel: Type.Integer({ description: 'The lowest level that may cast it' }),
  conCost: Type.Integer(),
  turns: nullable(Type.Integer(), { description: 'How long it lasts: 0 for no time, null until ended' }),
  energy: oneOf(ENERGIES),
  effect: Type.String(),
  figures: Figures,
});

export type Spell = Readonly<Static<typeof SpellView>>;
export const Spell = kind<Spell>('spell');
