import { retireCharacter } from '@leyline/kernel/public';
import { effects } from '../conditions/effects.js';
import { moveOut } from '../residence/residents.js';
import { loseAttunement } from '../spellsinging/attunement.js';

/** A retired character's timers never fire, so whatever it holds in the world is let go now. */
export const retirement = retireCharacter((id, world) => {
  for (const effect of effects.borneBy(id, world)) {
    if (effect.darkness) effects.end(id, effect, { ending: 'dropped' }, world);
  }
  loseAttunement(id, world);
  moveOut(id, world);
});
