import { counted } from '@leyline/kernel/public';
import type { Character } from '../characters/character.js';
import { stageAt } from './stages.js';

/** What a character should know before an act that corrupts. */
export function corruptionWarnings(character: Character, points: number): string[] {
  if (points === 0) return [];
  const { name, corruption, corruptionStage, abilities } = character;
  const stage = stageAt(corruption + points, abilities.wis);
  const further = stage > corruptionStage ? `, and so reaches stage ${stage}` : '';
  return [`${name} gains ${counted(points, 'point')} of corruption${further}.`];
}
