import {
  chance,
  counted,
  hinted,
  Modifier,
  range,
  thatApply,
  totalOf,
  Warnings,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { chanceToPass } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { testOf } from '../effects/checks.js';
import { chanceToFaint } from '../health/energy.js';
import { Character } from '../sheet/character.js';
import { composureTest } from './attempt.js';
import { bandName, failureBand, NATURAL_ONE, NATURAL_ONE_TOLL, type Toll } from './failure-table.js';
import { castingTest, type CastingPlan } from './plan.js';

export const CastingOdds = Type.Object({
  dc: Type.Integer(),
  energy: Type.Integer(),
  modifiers: Type.Array(Modifier),
  needed: hinted(Type.Integer(), { title: 'Needed on the die' }),
  success: chance('The spell is cast', { tone: 'good', extreme: 'best' }),
  failure: chance('The check fails, in any band', { tone: 'warn' }),
  balked: chance('A shaken caster cannot begin', { tone: 'warn' }),
  bands: Type.Array(Type.Object({ band: Type.String(), chance: chance('It fails in this band') })),
  unconscious: chance('The caster ends unconscious, overall', { tone: 'bad', extreme: 'worst' }),
  warnings: Warnings,
});
type CastingOdds = Static<typeof CastingOdds>;

/** How one face of the die ends: in which band, if it fails, and how likely to fell the caster. */
function ending(
  casting: CastingPlan,
  roll: number,
  total: number,
  world: RuleContext,
): { band: string | null; faints: number } {
  const caster = world.get(Character, casting.caster);
  const fells = ({ drainTimes, struckDown }: Pick<Toll, 'drainTimes' | 'struckDown'>) =>
    struckDown ? 1 : chanceToFaint(caster, casting.energy * drainTimes, casting.ownEnergy, world.rules);
  if (roll === 1) return { band: NATURAL_ONE, faints: fells(NATURAL_ONE_TOLL) };
  if (total >= casting.dc) return { band: null, faints: fells({ drainTimes: 1 }) };
  const band = failureBand(casting.dc - total, world.rules);
  const saved = band.willDc === null ? 0 : chanceToPass(testOf(caster, 'will', band.willDc, world.rules));
  return { band: bandName(band), faints: saved * fells(band.saved) + (1 - saved) * fells(band.failed) };
}

function warnings(
  { energy, ownEnergy, overcastWounds }: CastingPlan,
  caster: Character,
  rules: WorldRules,
): string[] {
  return thatApply([
    chanceToFaint(caster, energy, ownEnergy, rules) > 0 &&
      `Even a success drains ${energy}, enough to fall unconscious.`,
    overcastWounds > 0 && `Overcasting, a house rule, costs ${counted(overcastWounds, 'hit point')}.`,
  ]);
}

/** `byAid[n]` is the chance of coming to the check with a bonus of n from assistants. */
export function castingOdds(
  casting: CastingPlan,
  world: RuleContext,
  byAid: readonly number[] = [1],
): CastingOdds {
  const { dc, energy, taken } = casting;
  const caster = world.get(Character, casting.caster);
  const { modifiers } = castingTest(casting, world);
  const composure = composureTest(caster, world.rules);
  const begins = composure ? chanceToPass(composure) : 1;
  const faces = taken === null ? range(1, 20) : [taken];
  const endings = byAid.flatMap((weight, aid) =>
    faces.map((roll) => ({
      weight: weight * begins,
      ...ending(casting, roll, roll + totalOf(modifiers) + aid, world),
    })),
  );
  // Rounding could otherwise carry a certainty past 1.
  const overall = (share: (each: (typeof endings)[number]) => number) =>
    Math.min(1, endings.reduce((sum, each) => sum + each.weight * share(each), 0) / faces.length);
  const bands = new Set(endings.flatMap(({ band }) => band ?? []));
  return {
    dc,
    energy,
    modifiers,
    needed: dc - totalOf(modifiers),
    success: overall(({ band }) => Number(band === null)),
    failure: overall(({ band }) => Number(band !== null)),
    balked:
      (1 - begins) *
      Math.min(
        1,
        byAid.reduce((sum, weight) => sum + weight, 0),
      ),
    bands: [...bands].map((band) => ({ band, chance: overall((each) => Number(each.band === band)) })),
    unconscious: overall(({ faints }) => faints),
    warnings: warnings(casting, caster, world.rules),
  };
}

export const CASTING_ODDS = {
  schema: CastingOdds,
  of: (plan: CastingPlan, world: RuleContext) => castingOdds(plan, world),
};
