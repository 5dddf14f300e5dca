import { ROUND, type RuleContext } from '@leyline/kernel/public';
import { isLaid } from '@leyline/mechanics';
import { Character, has } from '../sheet/character.js';
import type { ConditionName, TextsCondition } from '../vocabulary.js';
import { effects } from './effects.js';
import { numberOf } from './events.js';

const SENSELESS: readonly ConditionName[] = [
  'dead',
  'needs-treatment',
  'unconscious',
  'knocked-out',
  'asleep',
];

export function isSenseless(character: Character): boolean {
  return SENSELESS.some((condition) => has(character, condition));
}

/** A condition never cuts short one of its own kind. Without `seconds`, no clock ends it. */
export function beginCondition(
  id: string,
  condition: TextsCondition,
  world: RuleContext,
  seconds?: number,
): void {
  const imposed = { number: numberOf(condition), condition, until: null };
  const earlier = effects.current(id, imposed, world)?.until ?? 0;
  const until = seconds === undefined ? null : Math.max(world.now + seconds, earlier);
  effects.begin(id, { ...imposed, until }, world);
}

export function stun(id: string, world: RuleContext): void {
  beginCondition(id, 'stunned', world, world.roll(Character, id, 'stun', 4) * ROUND);
}

/** The spells that a character bears end with its life. */
export function die(id: string, world: RuleContext): void {
  beginCondition(id, 'dead', world);
  for (const laid of effects.borneBy(id, world).filter(isLaid))
    effects.end(id, laid, { ending: 'broken', reason: 'died' }, world);
}

export function endConditions(id: string, names: readonly string[], world: RuleContext): void {
  for (const effect of effects.borneBy(id, world)) {
    if (names.includes(effect.condition ?? '')) effects.end(id, effect, { ending: 'ended' }, world);
  }
}
