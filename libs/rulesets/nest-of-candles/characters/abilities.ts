import { nullable, objectShowing, oneOf } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from './character.js';

export const ABILITY_NAMES = {
  str: 'Strength',
  dex: 'Dexterity',
  con: 'Constitution',
  int: 'Intelligence',
  wis: 'Wisdom',
  cha: 'Charisma',
} as const;
export const ABILITIES = ['str', 'dex', 'con', 'int', 'wis', 'cha'] as const;
export type Ability = (typeof ABILITIES)[number];

export const HIGHEST_SCORE = 99;

/** A sheet holds them with drains and effects applied, even below 0, so that each can be taken back exactly. */
export const Abilities = objectShowing(ABILITIES, {
  str: Type.Integer(),
  dex: Type.Integer(),
  con: Type.Integer(),
  int: Type.Integer(),
  wis: Type.Integer(),
  cha: Type.Integer(),
});
export type Abilities = Static<typeof Abilities>;

export const AbilityEffect = objectShowing(['name', 'ability', 'change', 'until'], {
  name: Type.String(),
  ability: oneOf(ABILITIES),
  change: Type.Integer(),
  until: nullable(Type.Integer(), { description: 'Null if it lasts until the Judge ends it' }),
});
export type AbilityEffect = Static<typeof AbilityEffect>;

export function eachAbility(score: (ability: Ability) => number): Abilities {
  return {
    str: score('str'),
    dex: score('dex'),
    con: score('con'),
    int: score('int'),
    wis: score('wis'),
    cha: score('cha'),
  };
}

export function shifted(abilities: Abilities, changes: Partial<Abilities>, sign: 1 | -1 = 1): Abilities {
  return eachAbility((ability) => abilities[ability] + sign * (changes[ability] ?? 0));
}

/** The score that counts now: a loa's, where its aspect lends one. */
export function scoreOf({ abilities, aspect }: Character, ability: Ability): number {
  return aspect?.abilities[ability] ?? Math.max(0, abilities[ability]);
}

export function modifierOf(character: Character, ability: Ability): number {
  return Math.floor((scoreOf(character, ability) - 10) / 2);
}
