import type { RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { breakOff } from '../characters/disruption.js';
import { conditionOf, type Cure, type Effect } from '../characters/effect.js';
import { AnySpell } from '../words/magic.js';
import type { Trigger } from '../words/vocabulary.js';
import { effects, is } from './effects.js';
import { isUnruly, NATURES } from './natures.js';

/** Of one kind and from one source. Past so many, another only renews one that is there. */
const MOST_ALIKE = 100;

/** An effect about to begin. With neither `until` nor a `duration` in seconds, it lasts until it is cured. */
export type Affliction = Omit<Effect, 'number' | 'beganAt' | 'until'> & {
  readonly until?: number | null;
  readonly duration?: number;
};

type Source = Pick<Effect, 'condition' | 'cause' | 'spell'>;

/** The one that ends soonest, if the character can bear no more like it. */
export function oneToRenew(
  { effects = [] }: Character,
  { condition, cause, spell }: Source,
): Effect | undefined {
  const alike = effects.filter(
    (each) =>
      each.condition === condition && each.cause === cause && (cause === 'mishap' || each.spell === spell),
  );
  if (alike.length < MOST_ALIKE) return undefined;
  return alike.reduce((one, other) => ((other.until ?? Infinity) < (one.until ?? Infinity) ? other : one));
}

export function effectFor(id: string, { duration, ...affliction }: Affliction, world: RuleContext): Effect {
  const { condition, hooks = NATURES[condition].usual, until = null } = affliction;
  return {
    ...affliction,
    ...(hooks && { hooks }),
    number: effects.nextNumber(id, affliction, world),
    beganAt: world.now,
    until: duration === undefined ? until : world.now + duration,
  };
}

/** Begins an effect. The kernel then interrupts whatever it leaves the character unable to go on with. */
export function afflict(id: string, affliction: Affliction, world: RuleContext): Effect {
  const effect = effectFor(id, affliction, world);
  const earlier = oneToRenew(world.get(Character, id), effect);
  if (earlier) {
    const until =
      earlier.until === null || effect.until === null ? null : Math.max(earlier.until, effect.until);
    effects.change(id, { ...earlier, until }, 'renewed', world);
    return { ...earlier, until };
  }
  effects.begin(id, effect, world);
  if (effect.condition === 'dead') endOn(id, 'died', world);
  // The kernel would let the work go on, since the Judge may command such a character.
  if (isUnruly(effects.behaviourOf(effect, 'hooks'))) breakOff(id, 'Its lead’s mind was lost', world);
  return effect;
}

export function endOn(id: string, trigger: Trigger, world: RuleContext): void {
  effects.endOn(id, trigger, world);
}

/** A wish or a miracle still serves. */
export const BEYOND_RAISING: Cure = { spells: [] };

export const NO_REMAINS = { remains: 'none', cure: BEYOND_RAISING } as const;

type Death = Omit<Affliction, 'condition' | 'duration'>;

/** Ruling: the death magic that still kills one who defies death is any spell of death or of necromancy. */
function isDefied(character: Character, { cause, spell, remains }: Death, world: RuleContext): boolean {
  if (remains === 'none' || spell === undefined || !is(character, 'defies-death', world.rules)) return false;
  const { types } = world.get(AnySpell, spell);
  return cause === 'mishap' || !(types.includes('death') || types.includes('necromancy'));
}

/** Says whether it ended a life. The date of death is the `beganAt` of the condition `dead`. */
export function kill(id: string, death: Death, world: RuleContext): boolean {
  const character = world.get(Character, id);
  if (conditionOf(character, 'dead') || isDefied(character, death, world)) return false;
  afflict(id, { condition: 'dead', ...death }, world);
  return true;
}

/** Puts the dead past raising. Says whether anything was left to destroy. */
export function destroyCorpse(id: string, world: RuleContext): boolean {
  const death = conditionOf(world.get(Character, id), 'dead');
  if (!death || death.remains === 'none') return false;
  effects.change(id, { ...death, ...NO_REMAINS }, 'consumed', world);
  return true;
}
