import { earliest, type Reaction, type RuleContext, type Timer } from '@leyline/kernel/public';
import { Value } from '@sinclair/typebox/value';
import { dueAt, type Bearer, type Effect, type CourseStep } from './effect.js';
import type { Effects } from './effects.js';

/** Does one thing that an effect calls for. The effect may be over by now. */
export type Perform<Borne, Deed> = (deed: Deed, bearer: string, effect: Borne, world: RuleContext) => void;

/**
 * Makes effects do what they say when they begin, take a step, run out or end. It is apart from `Effects` because
 * a deed may reach anything in the ruleset, and so is known only to its top layer.
 */
export function effectLifecycle<
  Character extends Bearer<Borne>,
  Borne extends Effect<Deed>,
  Deed,
  OwnEnding,
  OwnChange,
>(
  effects: Effects<Character, Borne, Deed, OwnEnding, OwnChange>,
  perform: Perform<Borne, Deed>,
): { timer: Timer<Character>; reaction: Reaction<Character> } {
  function performAll(deeds: readonly Deed[], id: string, effect: Borne, world: RuleContext): void {
    for (const deed of deeds) perform(deed, id, effect, world);
  }

  function takeStep(id: string, effect: Borne, step: CourseStep<Deed>, world: RuleContext): void {
    performAll(step.does, id, effect, world);
    // A deed may have ended the effect, or set its course anew.
    const current = effects.current(id, effect, world);
    const index = current?.course?.findIndex((each) => Value.Equal(step, each)) ?? -1;
    if (!current?.course || index < 0) return;
    const again = step.every ? [{ ...step, at: world.now + step.every }] : [];
    const course = current.course.toSpliced(index, 1, ...again);
    effects.change(id, { ...current, course }, 'stepped', world);
  }

  /** An effect is over at its `until`, so a step that falls on that second is not taken. */
  function comeDue(id: string, effect: Borne, world: RuleContext): void {
    const step = effect.course?.find(({ at }) => at <= world.now);
    if (step && (effect.until ?? Infinity) > step.at) {
      takeStep(id, effect, step, world);
      return;
    }
    effects.end(id, effect, { ending: 'expired' }, world);
    performAll(effects.behaviourOf(effect, 'onExpiry'), id, effect, world);
  }

  const onlyIn = ({ effects: these = [] }: Character, { effects: those = [] }: Character) => {
    const numbers = new Set(those.map(({ number }) => number));
    return these.filter(({ number }) => !numbers.has(number));
  };

  return {
    timer: {
      kind: 'effect',
      due: (character) => (character.effects ? earliest(character.effects.map(dueAt)) : null),
      fire({ id }, world) {
        const next = () => effects.borneBy(id, world).find((each) => (dueAt(each) ?? Infinity) <= world.now);
        for (let effect = next(); effect; effect = next()) comeDue(id, effect, world);
      },
    },
    reaction: {
      react({ before, after }, world) {
        if (before.effects === after.effects) return;
        for (const ended of onlyIn(before, after))
          performAll(effects.behaviourOf(ended, 'onEnd'), after.id, ended, world);
        for (const begun of onlyIn(after, before))
          performAll(effects.behaviourOf(begun, 'onBegin'), after.id, begun, world);
      },
    },
  };
}
