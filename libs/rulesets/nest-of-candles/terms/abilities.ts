import { field, listed, objectShowing } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { withSynonyms } from '../fields.js';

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

export const abilityWord = withSynonyms(
  field.word(ABILITIES),
  Object.fromEntries(ABILITIES.map((ability) => [ABILITY_NAMES[ability].toLowerCase(), ability])),
);

export const Abilities = objectShowing(ABILITIES, {
  str: Type.Integer(),
  dex: Type.Integer(),
  con: Type.Integer(),
  int: Type.Integer(),
  wis: Type.Integer(),
  cha: Type.Integer(),
});
export type Abilities = Static<typeof Abilities>;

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

export function bonusFor(score: number): number {
  return Math.floor((score - 10) / 2);
}

export function pointsInWords(points: Partial<Abilities>): string {
  return listed(ABILITIES.flatMap((each) => (points[each] ? `${points[each]} ${ABILITY_NAMES[each]}` : [])));
}

/** Each saving throw, with the score that adds to it. */
export const SAVED_BY = { fortitude: 'con', reflex: 'dex', will: 'wis' } as const;
export const SAVES = ['fortitude', 'reflex', 'will'] as const;
export type Save = (typeof SAVES)[number];
