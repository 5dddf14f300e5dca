import { clearable, field, hinted, kind, nullable, optional, storedAs } from '@leyline/kernel/public';
import { basicDeeds, Count, spellEffectFields, type BasicDeeds } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { LAYABLE, SAVES, WORDS } from '../vocabulary.js';

export const HIGHEST_SPELL_LEVEL = 9;

export const Spell = kind<Spell>('spell');

export const BASICS: BasicDeeds = basicDeeds(WORDS, Spell, LAYABLE);
export const SpellDeed = Type.Union(Object.values(BASICS.deeds));

export const SPELL_FIELDS = {
  summoning: optional(field.flag, 'It summons or crosses dimensions, so a wrecked ritual opens a rift'),
  componentsDc: hinted(clearable(field.integer(1, 100), 'The purchase DC of any extraordinary components'), {
    title: 'Components’ purchase DC',
    rare: true,
  }),
  save: clearable(field.word(SAVES), 'What each subject rolls to resist it'),
};

export const SpellDetails = Type.Object({
  name: Type.String(),
  level: Type.Integer(),
  summoning: storedAs(SPELL_FIELDS.summoning),
  componentsDc: storedAs(SPELL_FIELDS.componentsDc),
  ...spellEffectFields(SpellDeed),
  save: storedAs(SPELL_FIELDS.save),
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
