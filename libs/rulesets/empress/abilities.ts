import { objectShowing, oneOf } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';

export const ABILITIES = ['mind', 'spirit', 'toughness', 'dexterity'] as const;
export type Ability = (typeof ABILITIES)[number];
export const Ability = oneOf(ABILITIES);

export const LARGEST_MODIFIER = 30;
export const HIGHEST_SCORE = 1000;

export const Modifiers = objectShowing(
  ABILITIES,
  { mind: Type.Integer(), spirit: Type.Integer(), toughness: Type.Integer(), dexterity: Type.Integer() },
  { description: 'What each ability adds to a save' },
);
export type Modifiers = Static<typeof Modifiers>;

export const Changes = Type.Partial(Modifiers, {
  description: 'Mind and Spirit move the modifier; Toughness and Dexterity move the score',
  additionalProperties: false,
});
export type Changes = Static<typeof Changes>;
