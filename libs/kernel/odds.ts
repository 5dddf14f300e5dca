import { Type, type Static, type TNumber, type TObject } from '@sinclair/typebox';
import { keywordsFor, type Hints } from './presentation/hints.js';
import { quantity } from './presentation/hints.js';
import { term } from './schema.js';
import { objectShowing } from './shown-fields.js';

/** A probability. Among odds, `hints` give its tone, and say whether it is of the best or the worst outcome. */
export function chance(description: string, hints?: Hints): TNumber {
  const keywords = keywordsFor({ unit: 'chance', ...hints });
  return Type.Number({ minimum: 0, maximum: 1, format: 'chance', description, ...keywords });
}

export const Modifier = objectShowing(['source', 'value'], { source: term(), value: quantity('modifier') });
export type Modifier = Static<typeof Modifier>;

/** The modifiers that make a difference, from their values by source. */
export function modifiersOf(values: Readonly<Record<string, number>>): Modifier[] {
  const modifiers: Modifier[] = [];
  for (const source in values) {
    const value = values[source];
    if (value !== undefined && value !== 0) modifiers.push({ source, value });
  }
  return modifiers;
}

export function totalOf(modifiers: readonly Modifier[]): number {
  return modifiers.reduce((total, { value }) => total + value, 0);
}

export const Warnings = Type.Array(Type.String(), { description: 'What to know before sending it' });

/** The warning that odds rest on a guess at a sheet which the caller may not read. */
export function assumptionAbout({ name }: { readonly name: string }, assumed: string): string {
  return `You cannot read the sheet of ${name}, so these odds assume ${assumed}.`;
}

/** What a command would risk. `of` rolls nothing, and can read only what the caller may. */
export interface Odds<Given extends readonly unknown[], Schema extends TObject> {
  readonly schema: Schema;
  of(...given: Given): Static<Schema>;
}

/** The exact chance that dice with these sides fall so that `holds`. Every combination is tried. */
export function chanceOf(sides: readonly number[], holds: (...faces: number[]) => boolean): number {
  const ways = (faces: number[]): number => {
    const next = sides[faces.length];
    if (next === undefined) return holds(...faces) ? 1 : 0;
    let count = 0;
    for (let face = 1; face <= next; face++) count += ways([...faces, face]);
    return count;
  };
  return ways([]) / sides.reduce((all, each) => all * each, 1);
}
