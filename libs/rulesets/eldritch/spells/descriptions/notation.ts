import { LEVEL, type Amount, type Count, type Dice, type Period } from './amount.js';
import type { Area, Duration, Figure, Save, Variation } from './description.js';

type SaveDetails = Omit<Save, 'versus' | 'success'>;

const saveThat =
  (success: Save['success']) =>
  (versus: Save['versus'], details: SaveDetails = {}): Save => ({ versus, success, ...details });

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

export function diePerLevel(sides: number): Dice {
  return { count: LEVEL, sides };
}

export function later(amount: Amount): Figure {
  return { later: amount };
}

/** Options that differ in nothing but their names. */
export function alike(names: readonly string[]): Record<string, Variation> {
  return Object.fromEntries(names.map((name) => [name, {}]));
}
