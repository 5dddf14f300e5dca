import type { Shade } from '../../words/magic.js';
import type { Amount, Count, Period } from './amount.js';
import type { Change } from './changes.js';

/** A bare number is in feet. */
export type Range =
  'self' | 'touch' | 'special' | number | { readonly feet: Count } | { readonly miles: Count };

export type Duration =
  | 'instantaneous'
  | 'permanent'
  | 'concentration'
  | Period
  | { readonly until: string; readonly atMost?: Period; readonly concentration?: true };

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

export const SAVES = ['blast', 'death', 'paralysis', 'poison', 'spells'] as const;

/** A save that `lessens` leaves the damage's `onSave`. A `partial` one leaves the damage whole: see its note. */
export const SAVE_RESULTS = ['negates', 'halves', 'lessens', 'partial', 'disbelieves'] as const;

export interface Save {
  readonly versus: (typeof SAVES)[number];
  readonly success: (typeof SAVE_RESULTS)[number];
  readonly modifier?: number;
  /** Further modifiers, by the circumstance that brings each. */
  readonly situational?: Readonly<Record<string, number>>;
  readonly note?: string;
}

/** Damage or healing. */
export interface HitPoints {
  readonly amount:
    | Amount
    /** The subject's base healing rate, rolled this many times. */
    | { readonly daysOfRest: number }
    | { readonly timesDamage: number };
  readonly plusSubjectLevel?: true;
  /** Separate attacks, each with its own roll. */
  readonly strikes?: Count;
  readonly onSave?: Amount;
  /** It comes again each round. A casting reports the first. */
  readonly eachRound?: true;
  readonly temporary?: true;
}

/** Dice that are `later` are not rolled at the casting, because they wait on something that may never happen. */
export type Figure = Amount | { readonly later: Amount };

/** Those whose lack helps a save against an illusion. Sight is not among them. */
export const SENSES = ['sound', 'smell', 'texture', 'temperature'] as const;
export type Sense = (typeof SENSES)[number];

export interface Effect {
  readonly summary: string;
  readonly range: Range;
  readonly duration: Duration;
  readonly area?: Area;
  readonly save?: Save;
  /** An unwilling target must first be hit. */
  readonly attackThrow?: true;
  /** The most creatures or things that it affects, where the book counts them. */
  readonly targets?: Amount;
  readonly damage?: HitPoints;
  readonly healing?: HitPoints;
  /** By a name that gives the unit. */
  readonly figures?: Readonly<Record<string, Figure>>;
  /** The senses that an illusion provides. */
  readonly illusion?: readonly Sense[];
  readonly changes?: readonly Change[];
}

export const OMISSIBLE = ['save', 'attackThrow', 'damage', 'healing', 'figures', 'changes'] as const;

/** What a reverse or an option alters. Its figures join the spell's; any other part replaces the spell's. */
export interface Variation extends Partial<Effect> {
  readonly shade?: Shade;
  /** The parts of the spell that it lacks. */
  readonly without?: readonly (typeof OMISSIBLE)[number][];
}

/** Something that the caster picks, or that the surroundings settle, before the spell takes effect. */
export interface Choice {
  readonly of: string;
  /** Taken when a casting names none. */
  readonly usual: string;
  readonly options: Readonly<Record<string, Variation>>;
}

export interface Description extends Effect {
  readonly choice?: Choice;
  /** A sub-table that is consulted after the casting. */
  readonly table?: { readonly of: string; readonly rows: Readonly<Record<string, string>> };
  readonly reverse?: Variation & { readonly name: string; readonly summary: string };
}

/** By the id that the spell list gives. */
export type Descriptions = Readonly<Record<string, Description>>;
