import { kind, nullable } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';

export const HIGHEST_SPELL_LEVEL = 9;

export const SpellDetails = Type.Object({
  name: Type.String(),
  level: Type.Integer(),
  summoning: Type.Boolean({
    description: 'It summons or crosses dimensions, so a wrecked ritual opens a rift',
  }),
  componentsDc: nullable(Type.Integer(), { description: 'The purchase DC of any extraordinary components' }),
});

export interface Spell extends Readonly<Static<typeof SpellDetails>> {
  readonly id: string;
}

export const Spell = kind<Spell>('spell');

export const PurchaseDc = Type.Integer({ description: 'Of the materials. The purse is the calling game’s' });

export function energyFor(level: number): number {
  return 4 + level + level;
}

export function dcFor(level: number): number {
  return 10 + 2 * level;
}
