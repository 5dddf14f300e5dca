import { clamp, type RuleContext } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character, MOST_CORRUPTION, Sheet } from '../characters/character.js';
import { endOn } from '../conditions/afflict.js';
import { CorruptionGained, CorruptionShed, type CorruptionChange } from './events.js';
import { reckon } from './stages.js';

type Cause = Pick<CorruptionChange, 'cause' | 'spell' | 'reason' | 'corrected'> & { readonly place?: string };

/**
 * Adds points, or sheds them, and brings about what follows. Even at no points it reckons, since a
 * lower Wisdom or a higher cap may have come first.
 */
export function changeCorruption(id: string, points: number, why: Cause, world: RuleContext): Character {
  const character = world.get(Character, id);
  const total = clamp(character.corruption + points, 0, MOST_CORRUPTION);
  const change = total - character.corruption;
  if (change === 0) return reckon(character, world);
  const event = change > 0 ? CorruptionGained : CorruptionShed;
  world.record(Character, id, event({ change, total, place: null, ...why }));
  if (change > 0 && !why.corrected) endOn(id, 'corrupted', world);
  return reckon(world.get(Character, id), world);
}

/** Where corruption has left a character, for a command's result. */
export const Taint = Type.Object({
  corruption: Type.Integer(),
  alignment: Sheet.properties.alignment,
  weaknesses: Sheet.properties.weaknesses,
});

export function taintOf({ corruption, alignment, weaknesses }: Character): Static<typeof Taint> {
  return { corruption, alignment, weaknesses };
}
