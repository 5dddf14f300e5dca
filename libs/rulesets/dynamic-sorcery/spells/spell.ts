import { kind, nullable, oneOf } from '@leyline/kernel';
import { basicDeeds, Count, spellEffectFields, type BasicDeeds } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { LAYABLE, SAVES, WORDS } from '../vocabulary.js';

export const HIGHEST_SPELL_LEVEL = 9;

export const Spell = kind<Spell>('spell');

export const BASICS: BasicDeeds = basicDeeds(WORDS, Spell, LAYABLE);
export const SpellDeed = Type.Union(Object.values(BASICS.deeds));

export const SpellDetails = Type.Object({
  name: Type.String(),
  level: Type.Integer(),
  summoning: Type.Boolean({
    description: 'It summons or crosses dimensions, so a wrecked ritual opens a rift',
  }),
  componentsDc: nullable(Type.Integer(), { description: 'The purchase DC of any extraordinary components' }),
  ...spellEffectFields(SpellDeed),
  save: nullable(oneOf(SAVES), { description: 'What each subject rolls to resist it' }),
  saveDc: nullable(Count, { description: 'Null for 10 and the spell’s level' }),
  mostSubjects: nullable(Count),
});
export interface Spell extends Readonly<Static<typeof SpellDetails>> {
  readonly id: string;
}

export const PurchaseDc = Type.Integer({ description: 'Of the materials. The purse is the calling game’s' });

export function energyFor(level: number): number {
  return 4 + level + level;
}

export function dcFor(level: number): number {
  return 10 + 2 * level;
}
