import { checkConsent, type Refusal, type Scene } from '@leyline/kernel';
import { Character } from './character.js';

/** A character whom `asker` may involve: the caller's own, or one whose player has agreed. */
export function willing(id: string, asker: Character, world: Scene): Character | Refusal {
  return checkConsent(id, asker, world) ?? world.get(Character, id);
}
