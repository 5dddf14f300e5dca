import { abandonActivity, after, type Reaction, type RuleContext } from '@leyline/kernel/public';
import { LossSuffered } from '../health/losses.js';
import { StrictureViolated } from '../marks/events.js';
import { Character } from '../sheet/character.js';
import { CastingRuined, type Ruin } from './events.js';

/** Ends any casting that the character has a hand in. One broken voice ruins a coven's for all. */
function ruinCasting(id: string, cause: Ruin, world: RuleContext): void {
  const { activity } = world.get(Character, id);
  if (activity?.command !== 'CastSpell') return;
  abandonActivity(activity.lead, world);
  world.record(
    Character,
    activity.lead,
    CastingRuined({ cause: activity.lead === id ? cause : 'interruption' }),
  );
}

export const ruinReactions: Reaction<Character>[] = [
  after(LossSuffered, ({ before, data: { loss, cause } }, world) => {
    const isHurt = ['wounds', 'damage'].includes(loss) && ['harm', 'spell'].includes(cause);
    if (isHurt) ruinCasting(before.id, 'damage', world);
  }),
  after(StrictureViolated, ({ before }, world) => ruinCasting(before.id, 'stricture', world)),
];
