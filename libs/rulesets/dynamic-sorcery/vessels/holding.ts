import { counted, earliest, Refusal, refuse, type RuleContext, type Timer } from '@leyline/kernel/public';
import { namedIn, type Working } from '../magic/magic.js';
import { Character } from '../sheet/character.js';
import { levelsIn, MOST_CHARGES, MOST_VESSELS, type Charge, type Vessel } from '../sheet/vessel.js';
import { Spell } from '../spells/spell.js';
import { ChargesExpired, SpellsReleased, VesselLost } from './events.js';

export function vesselOf({ vessels }: Character, id: string): Vessel | undefined {
  return vessels.find((vessel) => vessel.id === id);
}

export function held(holder: Character, id: string, what: 'fetish' | 'potion' | 'vessel'): Vessel | Refusal {
  const vessel = vesselOf(holder, id);
  if (vessel && (what === 'vessel' || (what === 'fetish') === (vessel.kind === 'fetish'))) return vessel;
  return refuse('not-found', `${holder.name} holds no such ${what}. See the sheet’s vessels.`);
}

export function checkHandsFree({ name, vessels, activity }: Character): Refusal | undefined {
  // An act under way may be about to make one.
  if (vessels.length + (activity ? 1 : 0) < MOST_VESSELS) return undefined;
  return refuse('too-many-vessels', `${name} can hold ${MOST_VESSELS} vessels at most. Discard one first.`);
}

/** A spell with extraordinary components needs a set of them in the fetish for each time that it is hung. */
function slotsFor({ id, componentsDc }: Spell, { reusableFor, madeFor }: Vessel): number {
  const only = reusableFor ?? (componentsDc === null ? undefined : madeFor);
  return only?.filter((each) => each === id).length ?? Infinity;
}

export function checkRoom(
  casting: Pick<Working, 'caster' | 'spell'>,
  id: string,
  what: 'fetish' | 'potion',
  world: RuleContext,
): Refusal | undefined {
  const vessel = held(world.get(Character, casting.caster), id, what);
  if (vessel instanceof Refusal) return vessel;
  const { levels, charges, spent } = vessel;
  const spell = world.get(Spell, casting.spell);
  if (spent) return refuse('inert', `${vessel.name} is spent, and takes no more spells. Use another.`);
  const slots = slotsFor(spell, vessel);
  if (slots === 0)
    return refuse('wrong-spell', `${vessel.name} was not made for ${spell.name}. Use another fetish.`);
  const alike = charges.filter((charge) => charge.spell === spell.id).length;
  if (alike < slots && charges.length < MOST_CHARGES && levelsIn([...charges, spell]) <= levels)
    return undefined;
  return refuse(
    'vessel-full',
    `${vessel.name} has no room for ${spell.name}: it holds ${counted(levels, 'level')}, and ${MOST_CHARGES} spells at most. Use another.`,
  );
}

export function chargeOf({ id, level }: Spell, caster: Character, expiresAt: number): Charge {
  return { spell: id, level, effectLevel: caster.castingLevel, caster: caster.id, expiresAt };
}

/** Returns whether that used the vessel up. */
export function release(
  use: { holder: string; subjects?: string[] },
  vessel: Vessel,
  released: Charge[],
  world: RuleContext,
): boolean {
  const { holder } = use;
  const charges = vessel.charges.filter((charge) => !released.includes(charge));
  world.record(Character, holder, SpellsReleased({ vessel: vessel.id, charges, released, ...namedIn(use) }));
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
