import { ownValue, rowWhere, type RuleContext } from '@leyline/kernel/public';
import { Character, isCaster } from '../characters/character.js';
import { WEAKNESSES } from '../characters/weakness-table.js';
import { movedScore } from '../conditions/scores.js';
import { MUTATION_DIE, WEAKNESS_DIE } from '../words/rolls.js';
import { WeaknessGained } from './events.js';

export function weaknessCap(character: Character): number | null {
  return isCaster(character) ? Math.max(1, ...character.repertoire.map(({ level }) => level)) : null;
}

export function hasRoomForWeakness(character: Character): boolean {
  const held = Object.values(character.weaknesses).reduce((sum, times) => sum + times, 0);
  return held < (weaknessCap(character) ?? Infinity);
}

export function gainWeakness(character: Character, world: RuleContext): Character {
  const { id, weaknesses } = character;
  for (;;) {
    const face = world.roll(Character, id, 'weakness', WEAKNESS_DIE);
    const row = rowWhere(world.rules.table(WEAKNESSES), ({ roll }) => roll === face);
    const { weakness, drains, mostTimes = Infinity } = row;
    const times = (ownValue(weaknesses, weakness) ?? 0) + 1;
    if (times > mostTimes) continue;
    const mutation =
      weakness === 'mutated' && world.roll(Character, id, 'mutation', MUTATION_DIE) + times - 1;
    const drain = drains && movedScore(character, drains.ability, -drains.points);
    const event = WeaknessGained({ weakness, times, ...(drain && { drain }), ...(mutation && { mutation }) });
    return world.record(Character, id, event);
  }
}
