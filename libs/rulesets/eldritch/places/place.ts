import { kind, oneOf, type Entity } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { RANKS, type Power } from './power.js';

export const ZONES = ['core', 'fringe'] as const;
export type Zone = (typeof ZONES)[number];

export const ALTAR_ALIGNMENTS = ['lawful', 'chaotic'] as const;
export type AltarAlignment = (typeof ALTAR_ALIGNMENTS)[number];

export const PRESENCES = ['dead', 'creatures'] as const;
export type PresenceKind = (typeof PRESENCES)[number];

/** The dead, or good creatures: a source of power that takes hold by a yearly roll. */
export interface Presence {
  /** A count of the dead, or the creatures' Hit Dice. */
  readonly amount: number;
  readonly tookHold: boolean;
  /** Null while a roll could change nothing. */
  readonly nextRollAt: number | null;
}

/** The sinkhole that clings to the undead of a mishap, for as long as they stay. */
export const Darkness = Type.Object({
  zone: oneOf(ZONES),
  rank: oneOf(RANKS),
  radius: Type.Integer({ description: 'In feet' }),
});
export type Darkness = Static<typeof Darkness>;

export interface Place
  extends Entity, Readonly<Record<Zone, Power | null>>, Readonly<Record<PresenceKind, Presence>> {
  readonly name: string;
  /** In square feet. */
  readonly area: number;
  readonly hidden: boolean;
  /** The Judge's word, which overrides every source. */
  readonly fiat: Power | null;
  /** Their value in gp. */
  readonly altars: Readonly<Record<AltarAlignment, number>>;
  readonly darkness?: readonly Darkness[];
}

export const Place = kind<Place>('place');
