import { isJudge, refuse, type Refusal, type Scene } from '@leyline/kernel';
import { checkMagician, type Character } from '../characters/character.js';
import { present } from '../characters/present.js';
import type { Spell } from '../spells/spell.js';

export function checkPowers(magician: Character, { caller }: Scene): Refusal | undefined {
  const { name, cleansingOwed } = magician;
  if (cleansingOwed > 0) {
    return refuse('powers-lost', `${name} has broken a stricture, and has no magic until Cleanse is done.`);
  }
  if (present(magician).toughness <= 0 && !isJudge(caller)) {
    return refuse('exhausted', `${name} has no Toughness left. The Judge can send Recover, or this command.`);
  }
  return undefined;
}

export function checkCanCast(magician: Character, spell: Spell, world: Scene): Refusal | undefined {
  const unknown = magician.spells.includes(spell.id)
    ? undefined
    : refuse('not-in-repertoire', `${magician.name} does not know ${spell.name}. Study it first.`);
  return checkMagician(magician) ?? unknown ?? checkPowers(magician, world);
}
