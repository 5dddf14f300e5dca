import { own, rowWhere, type Scene } from '@leyline/kernel';
import { LOWEST_SCORE, type Abilities, type Ability } from '../characters/abilities.js';
import { Character, isCaster } from '../characters/character.js';
import { reviewMadness } from '../madness/forecast.js';
import { WeaknessGained } from './events.js';
import { MUTATION_DIE } from './rolls.js';
import { WEAKNESS_DIE, WEAKNESSES } from './weakness-table.js';

export function weaknessCap(character: Character): number | null {
  return isCaster(character) ? Math.max(1, ...character.repertoire.map(({ level }) => level)) : null;
}

export function hasRoomForWeakness(character: Character): boolean {
  const held = Object.values(character.weaknesses).reduce((sum, times) => sum + times, 0);
  return held < (weaknessCap(character) ?? Infinity);
}

export function gainWeakness(character: Character, world: Scene): Character {
  const { id, abilities, weaknesses } = character;
  for (;;) {
    const face = world.roll(Character, id, 'weakness', WEAKNESS_DIE);
    const row = rowWhere(world.rules.table(WEAKNESSES), ({ roll }) => roll === face);
    const { weakness, drains, mostTimes = Infinity } = row;
    const times = (own(weaknesses, weakness) ?? 0) + 1;
    if (times > mostTimes) continue;
    const mutation =
      weakness === 'mutated' && world.roll(Character, id, 'mutation', MUTATION_DIE) + times - 1;
    const drain = drains && drained(abilities, drains);
    const event = WeaknessGained({ weakness, times, ...(drain && { drain }), ...(mutation && { mutation }) });
    const weakened = world.record(Character, id, event);
    reviewMadness(character, weakened, world);
    return weakened;
  }
}

function drained(abilities: Abilities, { ability, points }: { ability: Ability; points: number }) {
  const score = Math.max(LOWEST_SCORE, abilities[ability] - points);
  return { ability, change: score - abilities[ability], score };
}
