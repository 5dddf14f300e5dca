import { abandonActivity, type Scene } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { CastingRuined, type Ruin } from './events.js';

/** Ends any casting that the character has a hand in. One broken voice ruins a coven's for all. */
export function ruinCasting(id: string, cause: Ruin, world: Scene): void {
  const { activity } = world.get(Character, id);
  if (activity?.command !== 'CastSpell') return;
  abandonActivity(activity.lead, world);
  world.record(
    Character,
    activity.lead,
    CastingRuined({ cause: activity.lead === id ? cause : 'interruption' }),
  );
}
