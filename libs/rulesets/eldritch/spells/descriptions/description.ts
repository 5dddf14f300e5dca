import type { Amount, Count } from '@leyline/mechanics';
import type { Deed } from '../doing/deeds.js';
import type { Duration, Save, Terms } from '../doing/terms.js';

/** A bare number is in feet. */
export type Range =
  'self' | 'touch' | 'special' | number | { readonly feet: Count } | { readonly miles: Count };

export const SHAPES = ['circle', 'sphere', 'cylinder', 'cone', 'line', 'block', 'any'] as const;

/** In feet, but for the last two. */
export const DIMENSIONS = [
  'radius',
  'diameter',
  'length',
  'width',
  'height',
  'squareFeet',
  'cubicFeet',
] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export type Area = { readonly shape: (typeof SHAPES)[number] } & { readonly [D in Dimension]?: Count };

export interface DescribedSave extends Save {
  /** Further modifiers, by the circumstance that brings each. The Judge applies them. */
  readonly situational?: Readonly<Record<string, number>>;
  readonly note?: string;
}

/** Dice that are `later` are not rolled at the casting, because they wait on something that may never happen. */
export type Figure = Amount | { readonly later: Amount } | { readonly timesLevelSquared: number };

/** The terms and deeds of one form of a spell, and what is only told of it. The list gives its time and its limit. */
export interface Parts extends Omit<Terms, 'choice' | 'castingTime' | 'limit'> {
  readonly summary?: string;
  readonly range?: Range;
  readonly area?: Area;
  readonly save?: DescribedSave;
  /** An unwilling target must first be hit. */
  readonly attackThrow?: true;
  /** By a name that gives the unit. Those of an option or a reverse join the spell's; any other part replaces. */
  readonly figures?: Readonly<Record<string, Figure>>;
  readonly effects?: readonly Deed[];
}

export const OMISSIBLE = ['save', 'attackThrow', 'figures', 'effects'] as const;

export interface Reverse extends Parts {
  readonly name: string;
  /** Where its options do otherwise than the spell's. */
  readonly choice?: Choice;
  /** The parts of the spell that it lacks. */
  readonly without?: readonly (typeof OMISSIBLE)[number][];
}

/** Something that the caster picks, or that the surroundings settle, before the spell takes effect. */
export interface Choice {
  readonly of: string;
  /** Taken when a casting names none. */
  readonly usual: string;
  readonly options: Readonly<Record<string, Parts>>;
}

/** A spell's entry. One without a summary is of another book, and holds only what this chapter says of it. */
export interface Entry extends Parts {
  /** What it does that Leyline does not keep, in any form. For one with no deed, the summary is the default. */
  readonly leftToJudge?: string;
  readonly choice?: Choice;
  /** A sub-table that is consulted after the casting. */
  readonly table?: { readonly of: string; readonly rows: Readonly<Record<string, string>> };
  readonly reverse?: Reverse;
}

export interface Description extends Entry {
  readonly summary: string;
  readonly range: Range;
  readonly duration: Duration;
}

/** By the id that the spell list gives. */
export type Descriptions = Readonly<Record<string, Description>>;
