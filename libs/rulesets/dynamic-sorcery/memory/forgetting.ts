import type { Reaction, RuleContext, Timer } from '@leyline/kernel/public';
import { rollCheck, testOf } from '../effects/checks.js';
import { isSenseless } from '../effects/conditions.js';
import { Character, has } from '../sheet/character.js';
import { SpellsForgotten, type FORGETTINGS } from './events.js';

export function forgetAll(
  { id, memorized }: Character,
  cause: (typeof FORGETTINGS)[number],
  world: RuleContext,
): void {
  if (memorized.length > 0) world.record(Character, id, SpellsForgotten({ count: memorized.length, cause }));
}

function saveToRetain(character: Character, world: RuleContext): void {
  if (character.memorized.length === 0) return;
  const dc = 10 + Math.max(...character.memorized.map(({ level }) => level));
  if (!rollCheck(character.id, testOf(character, 'will', dc, world.rules), world, 'retain').passed)
    forgetAll(character, 'unconsciousness', world);
}

export const losingTheSenses: Reaction<Character> = {
  react({ before, after: felled }, world) {
    if (before.effects === felled.effects) return;
    const character = world.get(Character, felled.id);
    if (has(character, 'dead')) forgetAll(character, 'death', world);
    else if (isSenseless(felled) && !isSenseless(before)) saveToRetain(character, world);
  },
};

export const memoryTimer: Timer<Character> = {
  kind: 'memory',
  due: ({ memorized }) => memorized[0]?.until ?? null,
  fire({ id, memorized }, world) {
    const count = memorized.filter(({ until }) => until <= world.now).length;
    world.record(Character, id, SpellsForgotten({ count, cause: 'time' }));
  },
};
