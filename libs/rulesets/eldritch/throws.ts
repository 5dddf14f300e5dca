import { hinted, Modifier, modifiersOf, totalOf } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';

export const THROW_DIE = 20;

export const OUTCOMES = ['success', 'failure', 'botch'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const Throw = Type.Object({
  target: hinted(Type.Integer(), { title: 'Target number' }),
  modifiers: Type.Array(Modifier),
  needed: hinted(Type.Integer({ description: 'The target less the modifiers; it may be beyond the die' }), {
    title: 'Needed on the die',
  }),
});
export type Throw = Static<typeof Throw>;

/** `bonuses` are by source; those of 0 go unlisted. */
export function throwAgainst(target: number, bonuses: Readonly<Record<string, number>>): Throw {
  const modifiers = modifiersOf(bonuses);
  return { target, modifiers, needed: target - totalOf(modifiers) };
}
