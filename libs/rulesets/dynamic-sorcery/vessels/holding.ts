import { counted, earliest, quote, refuse, type Refusal, type Scene, type Timer } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import type { Spell } from '../spells/spell.js';
import { ChargesExpired, SpellsReleased, VesselLost } from './events.js';
import { levelsIn, MOST_CHARGES, MOST_VESSELS, type Charge, type Vessel } from './vessel.js';

export function vesselOf({ vessels }: Character, id: string): Vessel | undefined {
  return vessels.find((vessel) => vessel.id === id);
}

export function held(holder: Character, id: string, what: 'fetish' | 'potion' | 'vessel'): Vessel | Refusal {
  const vessel = vesselOf(holder, id);
  if (vessel && (what === 'vessel' || (what === 'fetish') === (vessel.kind === 'fetish'))) return vessel;
  return refuse('not-found', `${holder.name} holds no ${what} ${quote(id)}. See the sheet’s vessels.`);
}

export function checkHandsFree({ name, vessels, activity }: Character): Refusal | undefined {
  // An act under way may be about to make one.
  if (vessels.length + (activity ? 1 : 0) < MOST_VESSELS) return undefined;
  return refuse('too-many-vessels', `${name} can hold ${MOST_VESSELS} vessels at most. Discard one first.`);
}

export function checkRoom(
  { id, levels, reusableFor, charges, spent }: Vessel,
  spell: Spell,
): Refusal | undefined {
  if (spent) return refuse('inert', `${id} is spent, and takes no more spells. Use another.`);
  const slots = reusableFor?.filter((each) => each === spell.id).length ?? Infinity;
  if (slots === 0) return refuse('wrong-spell', `${id} was not made for ${spell.name}. Use another fetish.`);
  const alike = charges.filter((charge) => charge.spell === spell.id).length;
  if (alike < slots && charges.length < MOST_CHARGES && levelsIn([...charges, spell]) <= levels)
    return undefined;
  return refuse(
    'vessel-full',
    `${id} has no room for ${spell.name}: it holds ${counted(levels, 'level')}, and ${MOST_CHARGES} spells at most. Use another.`,
  );
}

export function chargeOf({ id, level }: Spell, caster: Character, expiresAt: number): Charge {
  return { spell: id, level, effectLevel: caster.castingLevel, caster: caster.id, expiresAt };
}

/** Returns whether that used the vessel up. */
export function release(holder: string, vessel: Vessel, released: Charge[], world: Scene): boolean {
  const charges = vessel.charges.filter((charge) => !released.includes(charge));
  world.record(Character, holder, SpellsReleased({ vessel: vessel.id, charges, released }));
  const consumed = charges.length === 0 && vessel.reusableFor === null;
  if (consumed)
    world.record(Character, holder, VesselLost({ vessel: vessel.id, cause: 'consumed', to: null }));
  return consumed;
}

export const expiryTimer: Timer<Character> = {
  kind: 'expiry',
  due: ({ vessels }) => earliest(vessels.flatMap(({ charges }) => charges.map(({ expiresAt }) => expiresAt))),
  fire({ id, vessels }, world) {
    for (const vessel of vessels) {
      const spells = vessel.charges
        .filter(({ expiresAt }) => expiresAt <= world.now)
        .map(({ spell }) => spell);
      const charges = vessel.charges.filter(({ expiresAt }) => expiresAt > world.now);
      if (spells.length === 0) continue;
      world.record(Character, id, ChargesExpired({ vessel: vessel.id, charges, spells }));
    }
  },
};
