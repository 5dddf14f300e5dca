import { objectShowing } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';

export const ABILITIES = ['str', 'int', 'wis', 'dex', 'con', 'cha'] as const;
export type Ability = (typeof ABILITIES)[number];

const Score = Type.Integer();

export const Abilities = objectShowing(ABILITIES, {
  str: Score,
  int: Score,
  wis: Score,
  dex: Score,
  con: Score,
  cha: Score,
});
export type Abilities = Static<typeof Abilities>;

export function eachAbility(score: (ability: Ability) => number): Abilities {
  return {
    str: score('str'),
    int: score('int'),
    wis: score('wis'),
    dex: score('dex'),
    con: score('con'),
    cha: score('cha'),
  };
}
