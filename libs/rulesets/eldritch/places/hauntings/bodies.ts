import type { Scene } from '@leyline/kernel';
import { Place } from '../place.js';
import { UndeadDrivenOff } from './events.js';

const holdsBodyOf = (character: string) => `body/${character}`;

export function bodyTags({ corpses = [], risen = [] }: Place): string[] {
  return [...new Set([...corpses.flatMap(({ character }) => character ?? []), ...risen])].map(holdsBodyOf);
}

/** Where a character's body lies, or walks. */
export function placesHolding(character: string, world: Scene): Place[] {
  return world.tagged(Place, holdsBodyOf(character));
}

/** Whether a sinkhole has raised the character's corpse, and that undead still lasts. */
export function hasRisen(character: string, world: Scene): boolean {
  return placesHolding(character, world).some(({ risen }) => risen?.includes(character));
}

export function destroyRisen(character: string, world: Scene): void {
  for (const { id, risen, undead = 1 } of placesHolding(character, world)) {
    if (risen?.includes(character))
      world.record(Place, id, UndeadDrivenOff({ count: 1, total: undead - 1, character }));
  }
}
