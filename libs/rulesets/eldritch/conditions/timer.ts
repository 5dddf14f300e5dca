import type { Scene, Timer } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { SAVE_DIE, savesNeeded, throwSave } from '../characters/saves.js';
import { completeAtonement } from '../effects/atonement.js';
import { doubt } from '../effects/dream.js';
import { endCondition, kill } from './afflict.js';
import type { Condition } from './condition.js';
import { CenturyPassed, ConditionChanged } from './events.js';

export function aCenturyOn(world: Scene): number {
  return world.now + world.rules.seconds({ years: 100 });
}

function dueAt({ until, waking, nextSave, takesHold }: Condition): number {
  return Math.min(
    ...[until, waking?.rollAt, nextSave?.rollAt, takesHold?.holdsAt].map((at) => at ?? Infinity),
  );
}

/** A save that no roll can make is not thrown again, or it would be thrown every round for ever. */
function saveAgain(id: string, { nextSave, ...rest }: Condition, world: Scene): void {
  if (!nextSave) return;
  const { versus, every } = nextSave;
  if (throwSave(id, versus, {}, world)) {
    endCondition(id, rest, { ending: 'expired' }, world);
    return;
  }
  const isPossible = savesNeeded(world.get(Character, id), world.rules)[versus] <= SAVE_DIE;
  const condition = isPossible ? { ...rest, nextSave: { ...nextSave, rollAt: world.now + every } } : rest;
  world.record(Character, id, ConditionChanged({ condition, change: 'outlasted' }));
}

function goOn(id: string, condition: Condition, world: Scene): void {
  const { takesHold, ...held } = condition;
  if (takesHold && takesHold.holdsAt <= world.now) {
    const change = 'took-hold';
    world.record(Character, id, ConditionChanged({ condition: { ...held, cure: takesHold.cure }, change }));
  } else {
    saveAgain(id, condition, world);
  }
}

function comeDue(id: string, condition: Condition, world: Scene): void {
  const { kind, cause, spell, until, waking } = condition;
  const hasTimeLeft = until === null || until > world.now;
  if (hasTimeLeft && !waking) {
    goOn(id, condition, world);
    return;
  }
  if (hasTimeLeft && waking) {
    const { percent } = waking;
    const roll = world.roll(Character, id, 'waking', 100);
    if (roll > percent) {
      world.record(
        Character,
        id,
        CenturyPassed({ id: condition.id, percent, roll, nextRollAt: aCenturyOn(world) }),
      );
      return;
    }
  }
  endCondition(id, condition, { ending: 'expired' }, world);
  if (kind === 'dying') kill(id, { cause, ...(spell !== undefined && { spell }) }, world);
  if (kind === 'atoning') completeAtonement(id, condition, world);
  if (kind === 'tempted') doubt(id, world);
}

export const conditionTimer: Timer<Character> = {
  kind: 'condition',
  due({ conditions }) {
    const due = conditions ? Math.min(...conditions.map(dueAt)) : Infinity;
    return due === Infinity ? null : due;
  },
  fire({ id }, world) {
    const next = () => world.get(Character, id).conditions?.find((each) => dueAt(each) <= world.now);
    for (let condition = next(); condition; condition = next()) comeDue(id, condition, world);
  },
};
