import type { RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { SpellsLost } from './events.js';

/** What it takes, for each level of a spell, to bring it back into a repertoire or to swap it in. */
export const RELEARNING = { gp: 1000, weeks: 1 };

/** Takes spells at random, each by a die with a face for every spell still in the repertoire, in its order. */
export function forgetSpells(
  id: string,
  count: number,
  perLevel: typeof RELEARNING | undefined,
  world: RuleContext,
): void {
  const { gp, weeks } = perLevel ?? RELEARNING;
  const kept = [...world.get(Character, id).repertoire];
  const lost = count >= kept.length ? kept.splice(0) : [];
  while (lost.length < count && kept.length > 0) {
    lost.push(...kept.splice(world.roll(Character, id, 'lostSpell', kept.length) - 1, 1));
  }
  if (lost.length === 0) return;
  const spells = lost.map(({ spell, level }) => ({ spell, weeks: weeks * level, cost: gp * level }));
  world.record(Character, id, SpellsLost({ spells }));
}
