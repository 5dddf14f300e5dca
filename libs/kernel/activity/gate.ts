import { isJudge } from '../caller.js';
import type { RuleContext } from '../model/rule-context.js';
import type { CommandSignature } from '../model/signature.js';
import type { Refusal } from '../refusal.js';

const USUAL_NEEDS = ['action'];

export function checkAbleTo(
  character: string,
  { needs = USUAL_NEEDS }: Pick<CommandSignature, 'needs'>,
  world: RuleContext,
  byJudge = isJudge(world.caller),
): Refusal | undefined {
  return world.checkAble(character, { needs, byJudge });
}
