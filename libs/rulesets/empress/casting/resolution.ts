import {
  assumptionAbout,
  idOf,
  nullable,
  oneOf,
  spanInWords,
  type Refusal,
  type Scene,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { present } from '../characters/present.js';
import { afterAThrow } from '../characters/throws.js';
import { storeSpell } from '../foci/possession.js';
import { Spell } from '../spells/spell.js';
import { Aim, castingOf, withinReach, type Casting } from './aim.js';
import { pooledMight } from './coven.js';
import { EnergyCost, EnergyOdds, energyOdds, NO_ENERGY, payEnergy, strainOf } from './energy.js';
import { CastingRuined } from './events.js';
import { checkCasting, manifest, Manifestation } from './manifest.js';
import { SpellOdds, spellOdds } from './odds.js';

export const CastingPlan = Type.Object({
  caster: idOf(Character),
  spell: idOf(Spell),
  price: Type.Integer(),
  duration: Type.Integer(),
  aim: Aim,
  focus: nullable(Type.String()),
  drawsEnergy: Type.Boolean(),
  interrupted: Type.Boolean(),
});
export type CastingPlan = Static<typeof CastingPlan>;

export const CastingReport = Type.Object({
  outcome: oneOf(['cast', 'stored', 'ruined', 'countered', 'lost']),
  price: Type.Integer(),
  power: Type.Integer(),
  saveDc: Type.Integer(),
  duration: Type.Integer({ description: 'Of the casting. The spell’s own is in `parameters`' }),
  ...EnergyCost.properties,
  ...Manifestation.properties,
});

/** A coven may prove weaker than its leader could know, and then reaches fewer of the targets. */
function planned(
  { caster, spell, aim }: CastingPlan,
  participants: readonly string[],
  world: Scene,
): Casting {
  const casting = castingOf(caster, world.get(Spell, spell), pooledMight(caster, participants, world), aim);
  return participants.length > 1 ? { ...casting, targets: withinReach(casting) } : casting;
}

/** Nothing is refused for want of a power that the caller may not read. */
export function checkPlan(
  { caster, spell, aim }: CastingPlan,
  participants: readonly string[],
  world: Scene,
): Refusal | undefined {
  const atBest = pooledMight(caster, participants, world, () => Infinity);
  return checkCasting(castingOf(caster, world.get(Spell, spell), atBest, aim), world);
}

export function resolveCasting(
  plan: CastingPlan,
  world: Scene,
  participants: readonly string[],
): Static<typeof CastingReport> {
  const { caster, price, duration, focus } = plan;
  const casting = planned(plan, participants, world);
  const figures = { price, power: casting.power, saveDc: casting.saveDc, duration };
  if (plan.interrupted) {
    world.record(Character, caster, CastingRuined({ cause: 'interruption' }));
    return { outcome: 'ruined', ...figures, ...NO_ENERGY };
  }
  const effect = focus === null ? manifest(casting, world) : { outcome: storeSpell(focus, casting, world) };
  const [cost = NO_ENERGY] = plan.drawsEnergy
    ? participants.map((id) => payEnergy(id, casting.spell, world))
    : [];
  return { ...effect, ...figures, ...cost };
}

export const CastingOdds = Type.Object({
  price: Type.Integer(),
  duration: Type.Integer(),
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
  world: Scene,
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
