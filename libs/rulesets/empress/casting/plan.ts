import {
  assumptionAbout,
  idOf,
  nullable,
  quantity,
  spanInWords,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Aim, castingOf, withinReach, type Casting } from '../deeds/aim.js';
import { present } from '../effects/effects.js';
import { afterAThrow } from '../effects/throws.js';
import { Character } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { pooledMight } from './coven.js';
import { EnergyOdds, energyOdds, strainOf } from './energy.js';
import { SpellOdds, spellOdds } from './odds.js';

export const CastingPlan = Type.Object({
  caster: idOf(Character),
  spell: idOf(Spell),
  price: Type.Integer(),
  duration: quantity('span'),
  aim: Aim,
  focus: nullable(Type.String()),
  drawsEnergy: Type.Boolean(),
  interrupted: Type.Boolean(),
  coven: Type.Optional(Type.Array(idOf(Character), { description: 'Those who began it with the caster' })),
});
export type CastingPlan = Static<typeof CastingPlan>;

/** A coven may prove weaker than its leader could know, or a caster weaken meanwhile, and so reach fewer targets. */
export function planned(
  { caster, spell, aim }: CastingPlan,
  participants: readonly string[],
  world: RuleContext,
): Casting {
  const casting = castingOf(caster, world.get(Spell, spell), pooledMight(caster, participants, world), aim);
  return { ...casting, targets: withinReach(casting) };
}

export const CastingOdds = Type.Object({
  price: Type.Integer(),
  duration: quantity('span'),
  ...SpellOdds.properties,
  energy: nullable(EnergyOdds, { description: 'The caster’s. Null if the spell takes none' }),
});

function energyWarnings(magician: Character, { most, failed }: EnergyOdds): string[] {
  if (strainOf(magician) === 'mental') return failed > 0 ? ['A failed save brings a madness.'] : [];
  const { toughness } = present(magician);
  return most >= toughness
    ? [`It can take up to ${most} Toughness, and ${magician.name} has ${toughness}.`]
    : [];
}

export function castingOdds(
  plan: CastingPlan,
  world: RuleContext,
  participants: readonly string[],
): Static<typeof CastingOdds> {
  const { price, duration } = plan;
  const casting = planned(plan, participants, world);
  const { power, saveDc } = casting;
  if (plan.interrupted)
    return { price, duration, power, saveDc, energy: null, warnings: ['It will be ruined.'] };

  const odds = plan.focus === null ? spellOdds(casting, world) : { power, saveDc, warnings: [] };
  const magician = world.get(Character, plan.caster);
  const payer = throwsFirst(plan.caster, odds) ? afterAThrow(magician) : magician;
  const energy = plan.drawsEnergy ? energyOdds(payer, casting.spell, world.rules) : null;
  const warnings = [
    ...odds.warnings,
    ...participants
      .filter((id) => !world.knows(Character, id))
      .map((id) => assumptionAbout(world.get(Character, id), 'a power equal to their level')),
    ...(energy ? energyWarnings(magician, energy) : []),
    ...(duration > 0
      ? [`It takes ${spanInWords(duration, world.rules.calendar)}, and any interruption ruins it.`]
      : []),
  ];
  return { ...odds, price, duration, energy, warnings };
}

/** A spell in which its caster makes a throw uses up readied Luck before the Spirit save. */
function throwsFirst(caster: string, { success, targets = [] }: Static<typeof SpellOdds>): boolean {
  return (
    success !== undefined ||
    targets.some(({ character, cured }) => character === caster && cured !== undefined)
  );
}
