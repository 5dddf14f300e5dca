import { retireCharacter } from '@leyline/kernel';
import { endCondition } from '../conditions/afflict.js';
import { reviewMadness } from '../madness/forecast.js';
import { moveOut } from '../residence/residents.js';
import { loseAttunement } from '../spellsinging/attunement.js';
import { Character } from './character.js';

/** A retired character's timers never fire, so whatever it holds in the world is let go now. */
export const retirement = retireCharacter((id, world) => {
  for (const condition of world.get(Character, id).conditions ?? []) {
    if (condition.darkness) endCondition(id, condition, { ending: 'dropped' }, world);
  }
  loseAttunement(id, world);
  moveOut(id, world);
  reviewMadness(world.get(Character, id), undefined, world);
});
