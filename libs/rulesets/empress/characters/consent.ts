import { checkPlayed, type Refusal, type Scene } from '@leyline/kernel';
import { Character } from './character.js';

/** The caller's own character, busy or not. */
export function ownCharacter(id: string, world: Scene): Character | Refusal {
  return checkPlayed(id, world) ?? world.get(Character, id);
}
