import { after, clamp, type Reaction, type RuleContext } from '@leyline/kernel/public';
import { scoreWith } from '@leyline/mechanics';
import { HIGHEST_SCORE, LOWEST_SCORE, type Abilities } from '../characters/abilities.js';
import { Character } from '../characters/character.js';
import type { Effect } from '../characters/effect.js';
import {
  LevelsDrained,
  ScoreChanged,
  withScore,
  type ScoreCause,
  type ScoreChange,
} from '../characters/events.js';
import { ABILITIES, type Ability } from '../words/creatures.js';
import { effects } from './effects.js';
import { afterEnding, ConditionGained } from './events.js';

// A sheet's `abilities` are its present scores, so that no rule can forget an effect. Each is worked out from its
// base and the hooks whenever either changes, and an event records what came of that.

const withinBounds = (score: number) => clamp(score, LOWEST_SCORE, HIGHEST_SCORE);

export function baseScore({ abilities, shifted }: Character, ability: Ability): number {
  return abilities[ability] - (shifted?.[ability] ?? 0);
}

export function baseAbilities(character: Character): Abilities {
  const bases = ABILITIES.map((ability) => [ability, baseScore(character, ability)] as const);
  return { ...character.abilities, ...Object.fromEntries(bases) };
}

function scoreOn(base: number, character: Character, ability: Ability): ScoreChange {
  const score = withinBounds(scoreWith(effects.influencesBorne(character), ability, base));
  return { ability, change: score - character.abilities[ability], score, ...(base !== score && { base }) };
}

/** What a score comes to once its base has moved, which stays from 3 to 18. */
export function movedScore(character: Character, ability: Ability, points: number): ScoreChange {
  return scoreOn(withinBounds(baseScore(character, ability) + points), character, ability);
}

/**
 * The Judge writes a score's base, and effects work on that. A figure that repeats the present score changes nothing,
 * so that a sheet can be sent back as it was read.
 */
export function correctedScores(
  character: Character,
  written: Partial<Abilities>,
): { abilities: Abilities; baseAbilities?: Abilities } {
  const corrected = ABILITIES.reduce((sheet, ability) => {
    const base = written[ability] ?? sheet.abilities[ability];
    return base === sheet.abilities[ability] ? sheet : withScore(sheet, scoreOn(base, sheet, ability));
  }, character);
  const { abilities, shifted } = corrected;
  return { abilities, ...(shifted && { baseAbilities: baseAbilities(corrected) }) };
}

/** Moves a score for good. */
export function changeScore(
  id: string,
  ability: Ability,
  points: number,
  cause: ScoreCause,
  world: RuleContext,
): void {
  const character = world.get(Character, id);
  const moved = movedScore(character, ability, points);
  if ((moved.base ?? moved.score) !== baseScore(character, ability))
    world.record(Character, id, ScoreChanged({ ...moved, cause }));
}

function rescore(id: string, effect: Effect | undefined, cause: ScoreCause, world: RuleContext): void {
  const hooks = effect ? effects.behaviourOf(effect, 'hooks') : [];
  for (const ability of ABILITIES) {
    if (!hooks.some((hook) => hook.kind === 'score' && hook.score === ability)) continue;
    const character = world.get(Character, id);
    const rescored = scoreOn(baseScore(character, ability), character, ability);
    if (rescored.change !== 0) world.record(Character, id, ScoreChanged({ ...rescored, cause }));
  }
}

export const scoreReactions: Reaction<Character>[] = [
  after(ConditionGained, ({ after: { id, effects }, data }, world) =>
    rescore(id, effects?.at(-1), data.condition.kind === 'cursed' ? 'curse' : 'spell', world),
  ),
  afterEnding((id, effect, world) => rescore(id, effect, 'cure', world)),
];

export function drainLevels(id: string, levels: number, world: RuleContext): void {
  const before = world.get(Character, id).level;
  const level = Math.max(0, before - levels);
  if (level !== before) world.record(Character, id, LevelsDrained({ change: level - before, level }));
}
