import type { Numbered, RuleContext } from '@leyline/kernel/public';
import { Place, type Corpse } from '../place.js';
import { CorpsesLeft, UndeadDrivenOff } from './events.js';

export const holdsBodyOf = (character: string) => `body/${character}`;

export function bodyTags({ corpses = [], risen = [] }: Place): string[] {
  return [...new Set([...corpses.flatMap(({ character }) => character ?? []), ...risen])].map(holdsBodyOf);
}

const CORPSES = 'corpse';

export function numberedCorpses({ corpses = [] }: Place): Numbered[] {
  return corpses.map(({ id, character }) => ({ series: CORPSES, number: id, what: character }));
}

export function layCorpses(
  place: string,
  corpse: Omit<Corpse, 'id'>,
  count: number,
  world: RuleContext,
): void {
  const corpses: Corpse[] = [];
  for (let last = world.get(Place, place).corpsesLeft ?? 0; corpses.length < count;) {
    const id = world.newNumber(Place, place, { series: CORPSES, number: last + 1, what: corpse.character });
    corpses.push({ id, ...corpse });
    last = Math.max(last, id);
  }
  world.record(Place, place, CorpsesLeft({ corpses }));
}

/** Where a character's body lies, or walks. */
export function placesHolding(character: string, world: RuleContext): Place[] {
  return world.tagged(Place, holdsBodyOf(character));
}

/** Whether a sinkhole has raised the character's corpse, and that undead still lasts. */
export function hasRisen(character: string, world: RuleContext): boolean {
  return placesHolding(character, world).some(({ risen }) => risen?.includes(character));
}

export function destroyRisen(character: string, world: RuleContext): void {
  for (const { id, risen, undead = 1 } of placesHolding(character, world)) {
    if (risen?.includes(character))
      world.record(Place, id, UndeadDrivenOff({ count: 1, total: undead - 1, character }));
  }
}
