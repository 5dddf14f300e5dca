import { abandonActivity, type Fact, type Scene } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { changeScore } from '../characters/losses.js';
import { unswap } from '../effects/body-swap.js';
import { reviewMadness } from '../madness/forecast.js';
import { liftDarkness } from '../places/darkness.js';
import { MOST_CONDITIONS, type Cure, type Condition } from './condition.js';
import { ConditionEnded, ConditionGained, type Ending } from './events.js';
import { NATURES } from './natures.js';

/** A condition about to begin. Without a `duration`, in seconds, it lasts until it is cured. */
export type Affliction = Omit<Condition, 'id' | 'beganAt' | 'until'> & { readonly duration?: number };

/** Begins a condition. One that leaves the character unable to go on ends what they were doing. */
export function afflict(
  id: string,
  { duration, ...affliction }: Affliction,
  world: Scene,
  event: (data: { condition: Condition }) => Fact = ConditionGained,
): Condition {
  makeRoom(id, world);
  const before = world.get(Character, id);
  const condition: Condition = {
    id: world.versionOf(Character, id) + 1,
    ...affliction,
    beganAt: world.now,
    until: duration === undefined ? null : world.now + duration,
  };
  reviewMadness(before, world.record(Character, id, event({ condition })), world);
  const { kind, halved } = condition;
  if (halved) changeScore(id, halved.ability, -halved.points, 'curse', world);
  if (NATURES[kind].hinders?.some((hindrance) => hindrance !== 'unruly')) abandonActivity(id, world);
  return condition;
}

/** Ends a condition, and gives back what it held. */
export function endCondition(id: string, condition: Condition, ending: Ending, world: Scene): void {
  const { kind, halved, darkness } = condition;
  const before = world.get(Character, id);
  reviewMadness(
    before,
    world.record(Character, id, ConditionEnded({ id: condition.id, kind, ...ending })),
    world,
  );
  if (halved) changeScore(id, halved.ability, halved.points, 'cure', world);
  if (darkness?.place !== undefined) liftDarkness(darkness.place, darkness, world);
  if (condition.swap) unswap(id, condition.swap, ending, world);
}

/** Ends the conditions that cannot outlast what has just befallen the character. */
export function breakConditions(id: string, befell: NonNullable<Condition['endsWhen']>, world: Scene): void {
  for (const condition of world.get(Character, id).conditions ?? []) {
    if (condition.endsWhen === befell)
      endCondition(id, condition, { ending: 'broken', reason: befell }, world);
  }
}

/** A wish or a miracle still serves. */
export const BEYOND_RAISING: Cure = { spells: [] };
export const NO_REMAINS = { remains: 'none', cure: BEYOND_RAISING } as const;

export function kill(id: string, death: Omit<Affliction, 'kind' | 'duration'>, world: Scene): void {
  const { conditions = [] } = world.get(Character, id);
  if (!conditions.some(({ kind }) => kind === 'dead')) afflict(id, { kind: 'dead', ...death }, world);
}

/** A mishap cannot be refused, so a full sheet loses its oldest condition: if it can, one that hinders nothing. */
function makeRoom(id: string, world: Scene): void {
  const { conditions = [] } = world.get(Character, id);
  if (conditions.length < MOST_CONDITIONS) return;
  const oldest = conditions.find(({ kind }) => !NATURES[kind].hinders) ?? conditions[0];
  if (oldest) endCondition(id, oldest, { ending: 'dropped' }, world);
}
