import { earliest, HOUR, type Scene, type Timer } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { D20, LUCK_DC, makeThrow } from '../characters/throws.js';
import { hasCome } from '../has-come.js';
import { clearLoss } from '../health/losses.js';
import type { Effect, Ending } from './effect.js';
import { beginEffect, DominationEnded, endEffect, QuakeEnded } from './events.js';

const DIGGING_PER_PIP = 10 * HOUR;

/** The dice of what follows a spell. */
export const AFTERMATH_DICE = { recall: D20, luck: D20, digging: D20 };

type Aftermath = (bearer: string, effect: Effect, ending: Ending, world: Scene) => void;

const AFTERMATHS: ReadonlyMap<string, Aftermath> = new Map(
  Object.entries<Aftermath>({
    'dominate-mind'(bearer, { saveDc }, _ending, world) {
      const { passed } = makeThrow(bearer, 'recall', { ability: 'mind', dc: saveDc }, world);
      world.record(Character, bearer, DominationEnded({ remembers: passed }));
    },

    'edit-memories'(bearer, { number, ...effect }, ending, world) {
      if (ending === 'expired') beginEffect(bearer, { ...effect, until: null, lasting: true }, world);
    },

    earthquake(bearer, { caught }, ending, world) {
      if (!caught || ending !== 'expired') return;
      const { passed } = makeThrow(bearer, 'luck', { ability: 'luck', dc: LUCK_DC }, world);
      const digging = passed && { duration: world.roll(Character, bearer, 'digging', D20) * DIGGING_PER_PIP };
      world.record(Character, bearer, QuakeEnded({ swallowed: !passed, ...digging }));
    },

    'phantasmal-castle'(bearer, { caught, spell }, _ending, world) {
      if (caught) clearLoss(bearer, 'wounds', { cause: 'spell', spell }, world);
    },
  }),
);

/** Ends an effect, and records what the book says comes after it. */
export function closeEffect(bearer: string, effect: Effect, ending: Ending, world: Scene): void {
  endEffect(bearer, effect, ending, world);
  AFTERMATHS.get(effect.spell)?.(bearer, effect, ending, world);
  if (ending === 'expired' || effect.caught) return;
  for (const victim of world.tagged(Character, catchTag(effect))) {
    const hold = victim.effects.find((each) => each.caught && catchTag(each) === catchTag(effect));
    // A hold runs out with its spell, however that ends: a quake cut short digs no one out.
    if (hold && !victim.retired) closeEffect(victim.id, hold, 'expired', world);
  }
}

function catchTag({ caster, casting }: Effect): string {
  return `caught-by/${caster}/${casting}`;
}

/** By these a spell that ends early finds those whom it holds. */
export function catchTags({ effects }: Character): string[] {
  return effects.filter(({ caught }) => caught).map(catchTag);
}

export const effectTimer: Timer<Character> = {
  kind: 'effect',
  due: ({ effects }) => earliest(effects.map(({ until }) => until)),
  fire({ id, effects }, world) {
    for (const effect of effects)
      if (hasCome(effect.until, world.now)) closeEffect(id, effect, 'expired', world);
  },
};
