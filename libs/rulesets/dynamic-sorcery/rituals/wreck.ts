import { HOUR, type RuleContext, type WorldRules } from '@leyline/kernel/public';
import { chanceToPass } from '@leyline/mechanics';
import type { CastingPlan } from '../casting/plan.js';
import { saves, testOf } from '../effects/checks.js';
import { beginCondition, stun } from '../effects/conditions.js';
import { chanceToFaint, payDrain } from '../health/energy.js';
import { Character, has } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { RitualEnded, tellAssistants } from './events.js';
import { openRift } from './rift.js';

const WILL_DC = 15;
const FORTITUDE_DC = 11;

const drainOf = ({ energy }: CastingPlan, withstood: boolean) => energy * (withstood ? 2 : 4);

/** The magic breaks over all who take part. Returns any rift, and the lead's drain. */
export function wreck(
  casting: CastingPlan,
  participants: readonly string[],
  world: RuleContext,
): { rift: string | null; drain: number } {
  const { caster, spell } = casting;
  const rift = world.get(Spell, spell).summoning ? openRift(world) : null;
  world.record(Character, caster, RitualEnded({ spell, ending: 'wrecked', rift }));
  tellAssistants(participants, { spell, ending: 'wrecked' }, world);
  const [drain = 0] = participants.map((id) => {
    if (has(world.get(Character, id), 'dead')) return 0;
    const awake = saves(id, 'will', WILL_DC, world);
    const drained = drainOf(casting, saves(id, 'fortitude', FORTITUDE_DC, world));
    payDrain(id, drained, id === caster && casting.ownEnergy, world);
    stun(id, world);
    if (!awake) beginCondition(id, 'knocked-out', world, HOUR);
    return drained;
  });
  return { rift, drain };
}

export function chanceWreckFells(casting: CastingPlan, lead: Character, rules: WorldRules): number {
  const withstands = chanceToPass(testOf(lead, 'fortitude', FORTITUDE_DC, rules));
  const faints = (withstood: boolean) =>
    chanceToFaint(lead, drainOf(casting, withstood), casting.ownEnergy, rules);
  const stands = 1 - withstands * faints(true) - (1 - withstands) * faints(false);
  return 1 - chanceToPass(testOf(lead, 'will', WILL_DC, rules)) * stands;
}
