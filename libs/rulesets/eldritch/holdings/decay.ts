import { DAY, earliest, type RuleContext, type Timer } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { ComponentsAged, ComponentsSpoiled } from './events.js';
import { heldBy, isLot, type Lot } from './state.js';

const PERCENT_A_DAY = 5;
const WORK_WITH_COMPONENTS = ['CreateTrinket', 'CreateTalisman'];

function check({ id, activity }: Character, lot: Lot, survived: number, world: RuleContext): void {
  const named = { item: lot.id, name: lot.name };
  if (activity?.lead === id && WORK_WITH_COMPONENTS.includes(activity.command)) {
    const checkAt = activity.completesAt + DAY;
    world.record(Character, id, ComponentsAged({ ...named, days: survived, roll: null, checkAt }));
    return;
  }
  const days = survived + 1;
  const roll = world.roll(Character, id, 'decay', 100);
  const fate =
    roll <= PERCENT_A_DAY * days
      ? ComponentsSpoiled({ ...named, value: lot.value, days, roll })
      : ComponentsAged({ ...named, days, roll, checkAt: world.now + DAY });
  world.record(Character, id, fate);
}

/** The chance reaches certainty on the twentieth day, so no lot is checked more often than that. */
export const decayTimer: Timer<Character> = {
  kind: 'decay',
  due: (holder) =>
    holder.holdings ? earliest(heldBy(holder, isLot).map(({ exposure }) => exposure?.checkAt ?? null)) : null,
  fire(holder, world) {
    for (const lot of heldBy(holder, isLot)) {
      if (lot.exposure && lot.exposure.checkAt <= world.now) check(holder, lot, lot.exposure.days, world);
    }
  },
};
