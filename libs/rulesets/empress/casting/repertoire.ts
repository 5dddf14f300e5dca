import { refuse, type Refusal } from '@leyline/kernel/public';
import { checkMagician, type Character } from '../sheet/character.js';
import type { Spell } from '../spells/spell.js';

export function checkKnows(magician: Character, spell: Spell): Refusal | undefined {
  const unknown = magician.spells.includes(spell.id)
    ? undefined
    : refuse('not-in-repertoire', `${magician.name} does not know ${spell.name}. Study it first.`);
  return checkMagician(magician) ?? unknown;
}
