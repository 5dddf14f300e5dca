import { HOUR, type Scene } from '@leyline/kernel';
import type { Casting } from '../casting/casting.js';
import { Character } from '../characters/character.js';
import { chanceToPass, rollCheck, save } from '../characters/checks.js';
import { beginCondition, stun } from '../health/conditions.js';
import { chanceToFaint, payDrain } from '../sacrifice/energy.js';
import { Spell } from '../spells/spell.js';
import { RitualEnded } from './events.js';
import { openRift } from './rift.js';

const WILL_DC = 15;
const FORTITUDE_DC = 11;

const drainOf = ({ energy }: Casting, withstood: boolean) => energy * (withstood ? 2 : 4);

/** The magic breaks over all who take part. Returns any rift, and the lead's drain. */
export function wreck(
  casting: Casting,
  participants: readonly string[],
  world: Scene,
): { rift: string | null; drain: number } {
  const { caster, spell } = casting;
  const rift = world.get(Spell, spell).summoning ? openRift(world) : null;
  world.record(Character, caster, RitualEnded({ spell, ending: 'wrecked', rift }));
  const [drain = 0] = participants.map((id) => {
    const victim = world.get(Character, id);
    const awake = rollCheck(id, save(victim, 'will', WILL_DC), world).passed;
    const drained = drainOf(casting, rollCheck(id, save(victim, 'fortitude', FORTITUDE_DC), world).passed);
    payDrain(id, drained, id === caster && casting.ownEnergy, world);
    stun(id, world);
    if (!awake) beginCondition(id, { condition: 'knocked-out', until: world.now + HOUR }, world);
    return drained;
  });
  return { rift, drain };
}

export function chanceWreckFells(casting: Casting, lead: Character): number {
  const withstands = chanceToPass(save(lead, 'fortitude', FORTITUDE_DC));
  const faints = (withstood: boolean) => chanceToFaint(lead, drainOf(casting, withstood), casting.ownEnergy);
  const stands = 1 - withstands * faints(true) - (1 - withstands) * faints(false);
  return 1 - chanceToPass(save(lead, 'will', WILL_DC)) * stands;
}
