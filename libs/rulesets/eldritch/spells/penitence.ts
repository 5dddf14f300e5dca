import { refuse, type Refusal } from '@leyline/kernel/public';
import type { Character } from '../characters/character.js';
import { conditionOf } from '../characters/effect.js';

/** Whether a character may begin an atonement. */
export function checkPenitent(penitent: Character): Refusal | undefined {
  const { name, level, atonedAtLevel = -Infinity } = penitent;
  if (penitent.trueAlignment) return undefined;
  if (conditionOf(penitent, 'atoning'))
    return refuse('cannot-atone', `${name} is atoning already. Let time pass.`);
  if (level > atonedAtLevel) return undefined;
  return refuse(
    'cannot-atone',
    `${name} may atone again on reaching level ${atonedAtLevel + 1} with no new corruption.`,
  );
}
