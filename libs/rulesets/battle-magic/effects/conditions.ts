import type { RuleContext } from '@leyline/kernel/public';
import { nextSunrise } from '../options.js';
import { Character } from '../sheet/character.js';
import { isImposed, isLoss, type Borne, type Loss } from '../sheet/effect.js';
import type { TextsCondition } from '../vocabulary.js';
import { effects, type AnyEnding } from './effects.js';
import { ConditionBegan, SpellLost } from './events.js';

/** A condition never cuts short one of its own kind. */
export function beginCondition(
  id: string,
  condition: TextsCondition,
  until: number,
  world: RuleContext,
): void {
  const earlier = effects.borneBy(id, world).find((each) => isImposed(each) && each.condition === condition);
  world.record(Character, id, ConditionBegan({ condition, until: Math.max(until, earlier?.until ?? 0) }));
}

export function loseSpell(id: string, spell: string, cause: Loss['cause'], world: RuleContext): void {
  world.record(Character, id, SpellLost({ spell, until: nextSunrise(world), cause }));
}

export function endEach(id: string, over: readonly Borne[], ending: AnyEnding, world: RuleContext): void {
  for (const effect of over) effects.end(id, effect, ending, world);
}

const AWAITING_SUNRISE = 'awaiting-sunrise';

export function lossTags({ effects: borne }: Character): string[] {
  return borne.some(isLoss) ? [AWAITING_SUNRISE] : [];
}

/** For a world that is amended to have its sunrise at another hour. */
export function awaitSunriseAnew(world: RuleContext): void {
  const inPlay = world.affected(Character, AWAITING_SUNRISE).filter(({ retired }) => !retired);
  for (const { id, effects: borne } of inPlay) {
    for (const { lost, cause, until } of borne.filter(isLoss))
      if (until !== nextSunrise(world)) loseSpell(id, lost, cause, world);
  }
}
