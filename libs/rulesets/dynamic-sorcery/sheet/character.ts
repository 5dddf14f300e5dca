import {
  CHARACTER,
  field,
  hinted,
  idOf,
  inPlayGetter,
  kind,
  nullable,
  objectShowing,
  optional,
  quantity,
  rare,
  storedAs,
  type WorldRules,
} from '@leyline/kernel/public';
import type { Bearer, Effect, LaidEffect, Retrying } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { SorceryOptions } from '../options.js';
import { Spell } from '../spells/spell.js';
import { CONDITIONS, type ConditionName, type TextsCondition } from '../vocabulary.js';
import { Memory } from './memory.js';
import { Reserves } from './reserves.js';
import { Vessel } from './vessel.js';

export const MOST_SPELLS = 1000;

export const Character = kind<Character>(CHARACTER);

const skill = nullable(Type.Integer(), { description: 'The whole modifier, or null if untrained' });

const count = field.integer(0, 1_000_000);

export const SHEET_FIELDS = {
  castingLevel: optional(field.integer(0, 20), 'The highest spell level that it may cast; 0 for a novice'),
  corruption: optional(count, 'How often it has drawn on an unwilling, sentient donor'),
  victims: rare(optional(count, 'The sentient donors that it has killed')),
  obsessed: rare(optional(field.flag, 'The necromantic urge has taken hold')),
};

/** What the Judge writes down, less health and hit points, which have events of their own. */
export const Sheet = Type.Object({
  name: Type.String(),
  level: Type.Integer(),
  castingLevel: storedAs(SHEET_FIELDS.castingLevel),
  abilities: objectShowing(['int', 'wis'], { int: Type.Integer(), wis: Type.Integer() }),
  spellcraft: skill,
  alchemy: skill,
  useMagicDevice: skill,
  treatInjury: quantity('modifier'),
  will: quantity('modifier'),
  fortitude: quantity('modifier'),
  reflex: quantity('modifier'),
  maxHealth: hinted(Type.Integer(), { title: 'Full health' }),
  maxHitPoints: hinted(Type.Integer({ description: 'Where healing stops' }), { title: 'Full hit points' }),
  spells: Type.Array(idOf(Spell)),
  sentient: Type.Boolean(),
  corruption: storedAs(SHEET_FIELDS.corruption),
  victims: storedAs(SHEET_FIELDS.victims),
  obsessed: storedAs(SHEET_FIELDS.obsessed),
});
export type Sheet = Static<typeof Sheet>;

export const ConditionView = Type.Object({
  condition: Type.String({ enum: CONDITIONS }),
  until: nullable(quantity('moment')),
  points: Type.Optional(Type.Integer({ description: 'The Intelligence that the addled have lost' })),
});

/** A condition that a rule of the text has brought, and no spell. */
export interface Imposed extends Effect {
  readonly condition: TextsCondition;
  readonly points?: number;
}

export type Borne = Imposed | LaidEffect;

/** What play changes. */
export const Standing = Type.Object({
  health: Type.Integer(),
  hitPoints: Type.Integer(),
  recoversAt: hinted(nullable(quantity('moment'), { description: 'When health next rises' }), {
    title: 'Next recovery',
  }),

  consents: Type.Array(idOf({ name: CHARACTER }), { description: 'Those who may involve it' }),
  vessels: Type.Array(Vessel, { description: 'Its fetishes, potions and oils' }),
  ritual: nullable(Type.Object({ spell: idOf(Spell), duration: quantity('span') }), {
    description: 'The one that is planned',
  }),
  ...Memory.properties,
  ...Reserves.properties,
});

export interface Character
  extends Bearer<Borne>, Retrying, Readonly<Sheet>, Readonly<Static<typeof Standing>> {
  /** The highest number in the id of anything that it has held. */
  readonly acquired: number;
}

export const inPlay = inPlayGetter(Character);

export function has({ effects = [] }: Character, name: ConditionName): boolean {
  return effects.some(({ condition }) => condition === name);
}

export function isCorrupted({ corruption }: Pick<Character, 'corruption'>, rules: WorldRules): boolean {
  return corruption >= rules.options(SorceryOptions).corruptedAt;
}
