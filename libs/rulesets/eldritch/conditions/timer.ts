import type { Scene, Timer } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { endCondition, kill } from './afflict.js';
import type { Condition } from './condition.js';
import { CenturyPassed } from './events.js';

export function aCenturyOn(world: Scene): number {
  return world.now + world.rules.seconds({ years: 100 });
}

function dueAt({ until, waking }: Condition): number {
  return Math.min(until ?? Infinity, waking?.rollAt ?? Infinity);
}

function comeDue(id: string, condition: Condition, world: Scene): void {
  const { kind, cause, spell, until, waking } = condition;
  if (waking && (until === null || until > world.now)) {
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
