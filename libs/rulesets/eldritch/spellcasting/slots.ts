import type { WorldRules } from '@leyline/kernel/public';
import type { Character } from '../characters/character.js';
import { spellProgression } from '../characters/classes.js';

export interface Slots {
  readonly level: number;
  readonly perDay: number;
  readonly left: number;
}

/** The state keeps only what is spent, so a new level brings its slots at once. */
export function slotsOf(character: Character, rules: WorldRules): Slots[] {
  return spellProgression(character, rules).flatMap((perDay, index) =>
    perDay === 0
      ? []
      : { level: index + 1, perDay, left: Math.max(0, perDay - (character.slotsSpent?.[index] ?? 0)) },
  );
}

export function slotsAt(level: number, character: Character, rules: WorldRules): Slots {
  return slotsOf(character, rules).find((slots) => slots.level === level) ?? { level, perDay: 0, left: 0 };
}
