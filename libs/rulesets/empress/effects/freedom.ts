import {
  interruptActivityOf,
  isJudge,
  Refusal,
  type Reaction,
  type RuleContext,
} from '@leyline/kernel/public';
import { barsTo } from '@leyline/mechanics';
import { ownCharacter, type Character } from '../sheet/character.js';
import { influencesOn } from './effects.js';

/** For a command that a busy character may send, and so the kernel does not gate. The Judge may always send it. */
export function freeCharacter(id: string, need: 'action' | 'will', world: RuleContext): Character | Refusal {
  const character = ownCharacter(id, world);
  if (character instanceof Refusal || isJudge(world.caller)) return character;
  return world.checkAble(id, { needs: [need], byJudge: false }) ?? character;
}

/**
 * Whoever stops being free is interrupted, and all who work with them. The kernel would let a coven go on without a
 * sleeper, and a dominated sorcerer finish a ritual, since the Judge may command one.
 */
export const lossOfFreedom: Reaction<Character> = {
  react({ before, after }, world) {
    if (!before.activity || !after.activity) return;
    const { needs = ['action'] } = world.rules.ruleset.commands.get(after.activity.command) ?? {};
    const isFree = (character: Character) =>
      barsTo(influencesOn(character), { needs, byJudge: false }).length === 0;
    if (!isFree(after) && isFree(before)) interruptActivityOf(after.id, world);
  },
};
