import { isJudge } from '../caller.js';
import type { Scene } from '../model/scene.js';
import type { CommandSignature } from '../model/signature.js';
import type { Refusal } from '../refusal.js';

const USUAL_NEEDS = ['action'];

export function checkAbleTo(
  character: string,
  { needs = USUAL_NEEDS }: Pick<CommandSignature, 'needs'>,
  world: Scene,
  byJudge = isJudge(world.caller),
): Refusal | undefined {
  return world.checkAble(character, { needs, byJudge });
}
