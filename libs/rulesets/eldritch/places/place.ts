import {
  AnyCharacter,
  CHARACTER,
  hinted,
  idOf,
  kind,
  nullable,
  objectShowing,
  oneOf,
  quantity,
  type Entity,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { ELEMENTS } from '../words/magic.js';
import { RANKS, SOURCES, type Power, type Rank } from './power.js';

/** In square feet. */
export const MOST_AREA = 1e12;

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
  radius: quantity('feet', { description: 'In feet' }),
});
export type Darkness = Static<typeof Darkness>;

const characterId = idOf({ name: CHARACTER });

export const MEANS = ['spell', 'water'] as const;

/** A blessing or a bane, which takes a rank from the power that it is against. */
export const Abatement = objectShowing(['against', 'means', 'zone', 'area', 'until'], {
  against: hinted(oneOf(['chaos', 'law']), { title: 'Abates' }),
  means: hinted(oneOf(MEANS), { heads: true }),
  zone: oneOf(ZONES),
  area: quantity('square feet', { description: 'In square feet' }),
  until: quantity('moment'),
  within: Type.Array(characterId, { description: 'Who stands in it, if it covers only part of the zone' }),
});
export type Abatement = Static<typeof Abatement>;

export const MOST_CORPSES = 200;
export const NAMELESS = 'nameless';

export const Corpse = objectShowing(['id', 'name', 'zone'], {
  id: Type.Integer(),
  name: Type.String(),
  zone: oneOf(ZONES),
  character: characterId,
  resides: Type.Boolean({
    description: 'It lies where its character resides, and goes where they are taken',
  }),
  rolledFor: nullable(oneOf(RANKS), { description: 'The worst sinkhole that has had its chance' }),
  risesAt: hinted(nullable(quantity('moment')), { title: 'Rises' }),
});
export type Corpse = Static<typeof Corpse>;

/** A sinkhole's one throw to raise a corpse. */
export interface Chance {
  readonly rank: Rank;
  readonly thrownAt: number;
}

/** The next group of an element's creatures, which will come if the place is empty then. */
export const Incursion = Type.Object({
  element: oneOf(ELEMENTS),
  rank: oneOf(RANKS),
  arrivesAt: hinted(quantity('moment'), { title: 'Arrives' }),
});
export type Incursion = Static<typeof Incursion>;

export const Elementals = objectShowing(['element'], {
  element: oneOf(ELEMENTS),
  leavesAt: hinted(
    nullable(quantity('moment'), { description: 'Null if they stay until they are driven off' }),
    { title: 'Leaves' },
  ),
});
export type Elementals = Static<typeof Elementals>;

/** What Lair of Power has made of the place, for one source. */
export const Lair = Type.Object({
  source: oneOf(SOURCES),
  rank: oneOf(RANKS),
  gate: Type.Boolean({ description: 'To the source’s sphere' }),
});
export type Lair = Static<typeof Lair>;

export const HaltedRitual = Type.Object({
  source: oneOf(SOURCES),
  caster: idOf(AnyCharacter),
  left: Type.Integer({ description: 'The seconds of work that it still needs' }),
});
export type HaltedRitual = Static<typeof HaltedRitual>;

export interface Place
  extends Entity, Readonly<Record<Zone, Power | null>>, Readonly<Record<PresenceKind, Presence>> {
  readonly name: string;
  /** In square feet. */
  readonly area: number;
  readonly hidden: boolean;
  /** The Judge's word. */
  readonly fiat: Power | null;
  /** Their value in gp. */
  readonly altars: Readonly<Record<AltarAlignment, number>>;

  // Each of the rest is absent until play first needs it.
  readonly darkness?: readonly Darkness[];
  /** Altars that lie broken, and keep their power until the remains are blessed or baned. */
  readonly smashed?: readonly AltarAlignment[];
  /** Their value in gp. */
  readonly shrines?: number;
  readonly abatements?: readonly Abatement[];
  readonly corpses?: readonly Corpse[];
  /** The highest id that a corpse has had here. */
  readonly corpsesLeft?: number;
  /** By corpse, the chances that its `risesAt` came of, until a blessing holds it back. */
  readonly chances?: Readonly<Record<number, readonly Chance[]>>;
  readonly undead?: number;
  /** The characters whose corpses are among those undead, the first to rise first. */
  readonly risen?: readonly string[];
  /** By creatures that have no sheet. */
  readonly occupied?: boolean;
  readonly incursions?: readonly Incursion[];
  /** By element, the days between the checks that were rolled for its latest incursion. */
  readonly checks?: Readonly<Record<string, readonly number[]>>;
  readonly elementals?: readonly Elementals[];
  readonly lairs?: readonly Lair[];
  readonly halted?: readonly HaltedRitual[];
}

export const Place = kind<Place>('place');
