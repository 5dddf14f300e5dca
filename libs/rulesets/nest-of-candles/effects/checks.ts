import { oneOf, type RuleContext, type WorldRules } from '@leyline/kernel/public';
import {
  challengeOf,
  diceFor,
  modifiersTo,
  throwAgainst,
  ThrowResult,
  type Challenge,
} from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import { scoreOf } from '../sheet/scores.js';
import { ABILITY_NAMES, bonusFor, SAVED_BY, type Save } from '../terms/abilities.js';
import { effects } from './effects.js';
import { isHelpless } from './health.js';

/** A d20 throw as events and replies give it. */
export const Check = Type.Object({
  outcome: oneOf(['success', 'failure']),
  ...Type.Omit(ThrowResult, ['passed']).properties,
});

export function throwCheck(
  id: string,
  purpose: string,
  challenge: Challenge,
  world: RuleContext,
): Static<typeof Check> {
  const { passed, ...thrown } = throwAgainst(challenge, diceFor(Character, id, purpose, world));
  return { outcome: passed ? 'success' : 'failure', ...thrown };
}

export function savingThrow(
  character: Character,
  save: Save,
  dc: number,
  rules: WorldRules,
  circumstances: readonly string[] = [],
): Challenge {
  const ability = SAVED_BY[save];
  // One who cannot move has, for this, no Dexterity.
  const score = ability === 'dex' && isHelpless(character, rules) ? 0 : scoreOf(character, ability);
  const bonuses = { [save]: character[save], [ABILITY_NAMES[ability].toLowerCase()]: bonusFor(score) };
  const fromEffects = modifiersTo(effects.influencesOn(character, rules), save, circumstances);
  return { ...challengeOf(dc, bonuses, fromEffects), failsUpTo: 1, twentyPasses: true };
}
