import {
  isJudge,
  type ActRequirements,
  type Refusal,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { barsTo } from '@leyline/mechanics';
import type { Character } from '../characters/character.js';
import type { Need } from '../words/vocabulary.js';
import { effects } from './effects.js';

/** For a character whom the kernel does not ask about, or for a need that only some uses of a command have. */
export function checkAble(id: string, needs: readonly Need[], world: RuleContext): Refusal | undefined {
  return world.checkAble(id, { needs, byJudge: isJudge(world.caller) });
}

/** For a refusal with a code of its own: the words that follow the name of one who cannot meet a demand. */
export function whyUnable(
  character: Character,
  demand: ActRequirements,
  rules: WorldRules,
): string | undefined {
  const [[, influence] = []] = barsTo(effects.influencesOn(character, rules), demand);
  return influence && `is ${influence.told ?? 'unable to'}`;
}
