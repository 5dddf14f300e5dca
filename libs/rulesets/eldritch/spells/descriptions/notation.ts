import { perLevel, rounds, type Amount, type Count, type DiceAmount, type Period } from '@leyline/mechanics';
import type { Later } from '../../characters/later.js';
import type { ConditionKind } from '../../words/conditions.js';
import type { Save } from '../../words/creatures.js';
import type { DeedOf } from '../doing/deeds.js';
import type { Duration } from '../doing/terms.js';
import type { Area, DescribedSave, Figure, Parts } from './description.js';

export const LEVEL = perLevel(1);

const saveThat =
  (success: DescribedSave['success']) =>
  (
    versus: DescribedSave['versus'],
    details: Omit<DescribedSave, 'versus' | 'success'> = {},
  ): DescribedSave => ({ versus, success, ...details });

export const negates = saveThat('negates');
export const halves = saveThat('halves');
export const lessens = saveThat('lessens');
export const partial = saveThat('partial');
export const disbelieves = saveThat('disbelieves');

export const BY_SIZE = { 'for each size above man-sized': 4 };

export function until(end: string, atMost?: Period): Duration {
  return { until: end, ...(atMost && { atMost }) };
}

export function concentrating(atMost: Period): Duration {
  return { until: 'concentration ends', atMost, concentration: true };
}

export function radius(feet: Count, shape: Area['shape'] = 'circle'): Area {
  return { shape, radius: feet };
}

export function diameter(feet: Count, shape: Area['shape'] = 'circle'): Area {
  return { shape, diameter: feet };
}

export function volume(cubicFeet: number): Area {
  return { shape: 'any', cubicFeet };
}

export function diePerLevel(sides: number): DiceAmount {
  return { count: { each: 1 }, sides };
}

export function later(amount: Amount): Figure {
  return { later: amount };
}

/** Options that differ in nothing but their names. */
export function alike(names: readonly string[]): Record<string, Parts> {
  return Object.fromEntries(names.map((name) => [name, {}]));
}

type Points<Kind extends 'harm' | 'heal'> = Omit<DeedOf<Kind>, 'kind' | 'amount'>;

export function harm(amount: DeedOf<'harm'>['amount'], rest: Points<'harm'> = {}): DeedOf<'harm'> {
  return { kind: 'harm', amount, ...rest };
}

export function heal(amount: DeedOf<'heal'>['amount'], rest: Points<'heal'> = {}): DeedOf<'heal'> {
  return { kind: 'heal', amount, ...rest };
}

export type Laying = Omit<DeedOf<'lay'>, 'kind' | 'condition'>;

/** It lasts as long as its spell, and Dispel Magic ends it, unless `rest` says otherwise. */
export function lay(condition: ConditionKind, rest: Laying = {}): DeedOf<'lay'> {
  return { kind: 'lay', condition, ...rest };
}

export function remedy(as: string, rest: Omit<DeedOf<'remedy'>, 'kind' | 'as'> = {}): DeedOf<'remedy'> {
  return { kind: 'remedy', as, ...rest };
}

/** The course of an effect that does the same in every round after the first. */
export function eachRound(...does: Later[]): NonNullable<Laying['course']> {
  return [{ after: rounds(1), repeats: true, does }];
}

export function saveToEnd(versus: Save): Later {
  return { kind: 'save', versus };
}

/** For its caster, whether or not it has a subject. */
export function bear(condition: ConditionKind, rest: Laying = {}): DeedOf<'lay'> {
  return lay(condition, { on: 'caster', save: 'either', ...rest });
}
