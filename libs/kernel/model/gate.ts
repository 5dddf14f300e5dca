import type { Refusal } from '../refusal.js';
import type { ActRequirements, RuleContext } from './rule-context.js';

/**
 * A ruleset's one answer to whether a character can act. The kernel asks it of every actor and participant, and
 * again of whoever is at work whenever their sheet changes, so no rule has to remember to.
 */
export type Gate = (character: string, demand: ActRequirements, world: RuleContext) => Refusal | undefined;
