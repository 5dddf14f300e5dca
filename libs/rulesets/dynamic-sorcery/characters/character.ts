import {
  CHARACTER,
  idOf,
  inPlayAs,
  kind,
  nullable,
  objectShowing,
  oneOf,
  type Participant,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Memory } from '../memory/memory.js';
import { Reserves } from '../sacrifice/reserves.js';
import { Spell } from '../spells/spell.js';
import { Vessel } from '../vessels/vessel.js';

export const MOST_SPELLS = 1000;

export const Character = kind<Character>(CHARACTER);

const skill = nullable(Type.Integer(), { description: 'The whole modifier, or null if untrained' });

/** What the Judge writes down, less health and hit points, which have events of their own. */
export const Sheet = Type.Object({
  name: Type.String(),
  level: Type.Integer(),
  castingLevel: Type.Integer({ description: 'The highest spell level that it may cast; 0 for a novice' }),
  abilities: objectShowing(['int', 'wis'], { int: Type.Integer(), wis: Type.Integer() }),
  spellcraft: skill,
  alchemy: skill,
  useMagicDevice: skill,
  treatInjury: Type.Integer(),
  will: Type.Integer(),
  fortitude: Type.Integer(),
  maxHealth: Type.Integer(),
  spells: Type.Array(idOf(Spell)),
  sentient: Type.Boolean(),
  corruption: Type.Integer({ description: 'How often it has drawn on an unwilling, sentient donor' }),
  victims: Type.Integer({ description: 'The sentient donors that it has killed' }),
  obsessed: Type.Boolean({ description: 'The necromantic urge has taken hold' }),
});
export type Sheet = Static<typeof Sheet>;

/** The gravest first. */
export const CONDITIONS = [
  'dead',
  'needs-treatment',
  'unconscious',
  'knocked-out',
  'stunned',
  'shaken',
  'addled',
] as const;
export type ConditionName = (typeof CONDITIONS)[number];

export const Condition = Type.Object({
  condition: oneOf(CONDITIONS),
  until: nullable(Type.Integer()),
  points: Type.Optional(Type.Integer({ description: 'The Intelligence that the addled have lost' })),
});
export type Condition = Static<typeof Condition>;

/** What play changes. */
export const Standing = Type.Object({
  health: Type.Integer(),
  hitPoints: Type.Integer(),
  recoversAt: nullable(Type.Integer(), { description: 'When health next rises' }),
  conditions: Type.Array(Condition),
  consents: Type.Array(idOf({ name: CHARACTER }), { description: 'Those who may involve it' }),
  vessels: Type.Array(Vessel, { description: 'Its fetishes, potions and oils' }),
  ritual: nullable(Type.Object({ spell: idOf(Spell), duration: Type.Integer() }), {
    description: 'The one that is planned',
  }),
  ...Memory.properties,
  ...Reserves.properties,
});

export interface Character extends Participant, Readonly<Sheet>, Readonly<Static<typeof Standing>> {
  /** How many things it has ever held, for their ids. */
  readonly acquired: number;
}

export const inPlay = inPlayAs(Character);

export function nextId({ acquired }: Character, what: string): string {
  return `${what}-${acquired + 1}`;
}

export function has({ conditions }: Character, name: ConditionName): boolean {
  return conditions.some(({ condition }) => condition === name);
}

export function intelligenceLost({ conditions }: Character): number {
  return conditions.reduce((lost, { points = 0 }) => lost + points, 0);
}

export function intelligenceOf(character: Character): number {
  return Math.max(1, character.abilities.int - intelligenceLost(character));
}

export function abilityModifier(score: number): number {
  return Math.floor((score - 10) / 2);
}

export function intModifier(character: Character): number {
  return abilityModifier(intelligenceOf(character));
}
