import type { RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import type { Effect } from '../characters/effect.js';
import type { Later } from '../characters/later.js';
import { isAbsent } from '../places/residents.js';
import { SAVE_DIE } from '../words/rolls.js';
import { afflict } from './afflict.js';
import { effects } from './effects.js';
import { CenturyPassed } from './events.js';
import { saveFor, throwSave } from './saves.js';

export function aCenturyOn(world: RuleContext): number {
  return world.now + world.rules.seconds({ years: 100 });
}

/** Each century brings a growing chance that the effect ends. */
export function passCentury(id: string, effect: Effect, world: RuleContext): void {
  if (!effect.waking) return;
  const { percent } = effect.waking;
  const roll = world.roll(Character, id, 'waking', 100);
  if (roll <= percent) effects.end(id, effect, { ending: 'expired' }, world);
  else
    world.record(
      Character,
      id,
      CenturyPassed({ id: effect.number, percent, roll, nextRollAt: aCenturyOn(world) }),
    );
}

function withoutStepOf(deed: Later, effect: Effect): Effect {
  return { ...effect, course: effect.course?.filter(({ does }) => !does.includes(deed)) };
}

export function takeHold(
  deed: Extract<Later, { kind: 'take-hold' }>,
  id: string,
  effect: Effect,
  world: RuleContext,
): void {
  effects.change(id, { ...withoutStepOf(deed, effect), cure: { spells: deed.curedBy } }, 'took-hold', world);
}

export function become(
  { condition, lingers }: Extract<Later, { kind: 'become' }>,
  id: string,
  effect: Effect,
  world: RuleContext,
): void {
  const { cause, spell, level, cure, until } = effect;
  const onEnd: Later[] = lingers ? [{ kind: 'lay', condition, lasts: lingers }] : [];
  effects.end(id, effect, { ending: 'expired' }, world);
  afflict(id, { condition, cause, spell, level, cure, until, onEnd }, world);
}

/** A save that no roll can make is given up, or it would be thrown for ever, unless its step still wears the bearer down. */
export function saveToEnd(
  deed: Extract<Later, { kind: 'save' }>,
  id: string,
  effect: Effect,
  world: RuleContext,
): void {
  const { versus, modifier = 0, by = [] } = deed;
  const circumstances = ['spell', ...by];
  if (throwSave(id, versus, { spell: modifier }, world, circumstances)) {
    effects.end(id, effect, { ending: 'expired' }, world);
    return;
  }
  const bearer = world.get(Character, id);
  const current = effects.current(id, effect, world);
  if (!current || saveFor(bearer, versus, { spell: modifier }, world, circumstances).needed <= SAVE_DIE)
    return;
  const harms = effect.course?.some(
    ({ does }) => does.includes(deed) && does.some(({ kind }) => kind === 'harm'),
  );
  if (!harms || isAbsent(bearer) || (bearer.hitPoints ?? 0) <= 0)
    effects.change(id, withoutStepOf(deed, current), 'outlasted', world);
}
