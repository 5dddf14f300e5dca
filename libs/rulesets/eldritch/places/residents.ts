import {
  CHARACTER,
  idOf,
  kind,
  objectShowing,
  oneOf,
  type Participant,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Place, ZONES } from './place.js';
import { effectsOf, NO_NATIVES, type PowerEffects, type Source } from './power.js';
import { powersIn } from './zones.js';

export const Residence = Type.Object({ place: idOf(Place), zone: oneOf(ZONES) });
export type Residence = Static<typeof Residence>;

/** How a place works on those who reside in it. Events carry it worked out, so no later table changes the past. */
export const Sway = objectShowing(['of', 'period', 'partsPerPoint'], {
  of: oneOf(['sinkhole', 'pinnacle']),
  period: Type.Integer({ description: 'The seconds that one point takes' }),
  partsPerPoint: Type.Integer({
    description: 'A multiple of every period, so that fractions are whole numbers',
  }),
});
export type Sway = Static<typeof Sway>;

/** A character's progress towards the next point. The two fractions are in parts, as of `since`. */
export interface Exposure {
  readonly influence: Sway | null;
  readonly paused: boolean;
  readonly since: number;
  readonly partsPerPoint: number;
  readonly sinkhole: number;
  readonly pinnacle: number;
}

export const UNEXPOSED: Exposure = {
  influence: null,
  paused: false,
  since: 0,
  partsPerPoint: 1,
  sinkhole: 0,
  pinnacle: 0,
};

/** As much of a character as a place knows. */
export interface Resident extends Participant {
  readonly residence: Residence | null;
  readonly effects?: readonly { readonly condition: string }[];
}

const Resident = kind<Resident>(CHARACTER);

/** Replay asks this, so it goes by the names that events hold, and not by what a table says of them. */
export function isAbsent({ effects }: Resident): boolean {
  return effects?.some(({ condition }) => condition === 'dead' || condition === 'lost-in-time') ?? false;
}

export const residesIn = (place: string) => `resides/${place}`;

/** The residents who are there to be met: not the dead, or the lost in time. */
export function occupantsOf(place: string, world: RuleContext): Resident[] {
  return world.tagged(Resident, residesIn(place)).filter((resident) => !isAbsent(resident));
}

/** Until an attempt is made, one who is in a hidden place is nowhere to a player. */
export function knownResidence({ residence }: Resident, world: RuleContext): Residence | null {
  return residence && world.knows(Place, residence.place) ? residence : null;
}

export function areTogether(one: Resident, other: Resident, world: RuleContext): boolean {
  return knownResidence(one, world)?.place === knownResidence(other, world)?.place;
}

export function powersAround(resident: Resident, world: RuleContext): PowerEffects[] {
  const residence = knownResidence(resident, world);
  if (!residence) return [];
  const powers = powersIn(world.get(Place, residence.place), residence.zone, resident.id);
  return powers.map((power) => effectsOf(power, world.rules));
}

export function powerAround(resident: Resident, world: RuleContext): PowerEffects | null {
  const [first = null, ...stacked] = powersAround(resident, world);
  return first && stacked.length > 0 ? { ...first, stacked } : first;
}

/** What the place around a character does for the creatures of a source. Those of Chaos are the undead. */
export function nativesOf(resident: Resident, source: Source, world: RuleContext): typeof NO_NATIVES {
  return powersAround(resident, world).find((power) => power.source === source)?.natives ?? NO_NATIVES;
}
