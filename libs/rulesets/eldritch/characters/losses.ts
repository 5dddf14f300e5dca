import { clamp, type Scene } from '@leyline/kernel';
import { reckon } from '../corruption/stages.js';
import { reviewMadness } from '../madness/forecast.js';
import { HIGHEST_SCORE, LOWEST_SCORE, type Ability } from './abilities.js';
import { Character } from './character.js';
import { LevelsDrained, ScoreChanged, type ScoreCause } from './events.js';

/** How far a score would really move, since it stays from 3 to 18. */
export function scoreShift(score: number, points: number): number {
  return clamp(score + points, LOWEST_SCORE, HIGHEST_SCORE) - score;
}

/** Moves a score, and brings about what follows: a lower Wisdom may reach a stage of corruption. */
export function changeScore(
  id: string,
  ability: Ability,
  points: number,
  cause: ScoreCause,
  world: Scene,
): void {
  const before = world.get(Character, id);
  const change = scoreShift(before.abilities[ability], points);
  if (change === 0) return;
  const score = before.abilities[ability] + change;
  const after = world.record(Character, id, ScoreChanged({ ability, change, score, cause }));
  reviewMadness(before, after, world);
  reckon(after, world);
}

export function drainLevels(id: string, levels: number, world: Scene): void {
  const before = world.get(Character, id);
  const level = Math.max(0, before.level - levels);
  if (level === before.level) return;
  reviewMadness(
    before,
    world.record(Character, id, LevelsDrained({ change: level - before.level, level })),
    world,
  );
}
