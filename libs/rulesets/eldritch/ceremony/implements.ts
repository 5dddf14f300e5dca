import { ownValue, type RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { ImplementsDamaged } from './events.js';

export function damageImplements(id: string, tradition: string, world: RuleContext): void {
  const level = ownValue(world.get(Character, id).implements, tradition) ?? 0;
  if (level > 0) world.record(Character, id, ImplementsDamaged({ tradition, level: level - 1 }));
}
