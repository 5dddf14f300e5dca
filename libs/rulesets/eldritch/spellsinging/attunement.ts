import type { RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { AttunementLost, type Attunement } from './events.js';

const attunedTo = ({ place, section }: Attunement) => `attuned/${place}/${section}`;

export function attunementTags({ attunement }: Character): string[] {
  return attunement ? [attunedTo(attunement)] : [];
}

export function loseAttunement(id: string, world: RuleContext): void {
  const { attunement } = world.get(Character, id);
  if (attunement) world.record(Character, id, AttunementLost(attunement));
}

/** Neither singer learns who the other is. */
export function displaceRivals(singer: string, attunement: Attunement, world: RuleContext): void {
  for (const { id } of world.tagged(Character, attunedTo(attunement))) {
    if (id !== singer) loseAttunement(id, world);
  }
}
