import type { Scene, Timer } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { rollCheck, save } from '../characters/checks.js';
import { SpellsForgotten, type FORGETTINGS } from './events.js';

export function forgetAll(
  { id, memorized }: Character,
  cause: (typeof FORGETTINGS)[number],
  world: Scene,
): void {
  if (memorized.length > 0) world.record(Character, id, SpellsForgotten({ count: memorized.length, cause }));
}

export function saveToRetain(character: Character, world: Scene): void {
  if (character.memorized.length === 0) return;
  const dc = 10 + Math.max(...character.memorized.map(({ level }) => level));
  if (!rollCheck(character.id, save(character, 'will', dc), world, 'retain').passed)
    forgetAll(character, 'unconsciousness', world);
}

export const memoryTimer: Timer<Character> = {
  kind: 'memory',
  due: ({ memorized }) => memorized[0]?.until ?? null,
  fire({ id, memorized }, world) {
    const count = memorized.filter(({ until }) => until <= world.now).length;
    world.record(Character, id, SpellsForgotten({ count, cause: 'time' }));
  },
};
