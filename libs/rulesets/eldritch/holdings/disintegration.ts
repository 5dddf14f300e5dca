import { after, type Reaction } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { ConditionGained } from '../conditions/events.js';
import { ImplementsLost } from '../mishaps/events.js';
import { lose } from './holdings.js';
import { holdingsOf, isCreature } from './state.js';

/** Ruling: a character carries its implements, and all that it holds but creatures. */
export const losingGear: Reaction<Character> = after(ConditionGained, ({ after: victim, data }, world) => {
  if (!data.condition.withGear) return;
  for (const held of holdingsOf(victim).held) {
    if (!isCreature(held)) lose(victim.id, held, { cause: 'destroyed' }, world);
  }
  for (const tradition of Object.keys(victim.implements))
    world.record(Character, victim.id, ImplementsLost({ tradition }));
});
