import { blowOf } from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import { conditionOf } from '../characters/effect.js';
import { afflict, kill, NO_REMAINS } from '../conditions/afflict.js';
import { TEMPORARY } from '../conditions/condition.js';
import { effects } from '../conditions/effects.js';
import { healingRateOf } from '../health/healing-rate.js';
import { harm, heal } from '../health/hit-points.js';
import { effectOf, rollHitPoints } from '../spells/descriptions/index.js';
import { causeOf, whileItLasts, type Casting, type ChangeOf } from './casting.js';
import { cureBy, kindOfCondition, replaceEarlier } from './enchant.js';
import { liftWith } from './remedy.js';

/** One of a casting's subjects, and what has befallen it so far. */
export interface Target {
  readonly id: string;
  /** Its place among the subjects, and their number, by which separate strikes are shared out. */
  readonly index: number;
  readonly among: number;
  /** Null if it threw no save. */
  saved: boolean | null;
  affected: boolean;
  damage?: number;
  healing?: number;
}

/**
 * The report's points, after any save. Those that rest on the target's sheet are rolled now, for `rollFor`: the
 * dice would tell its healing rate, so they must not stand in the caster's events.
 */
function pointsFor(
  of: 'damage' | 'healing',
  target: Target,
  rollFor: string,
  casting: Casting,
): number | undefined {
  const { plan, spell, report, world } = casting;
  const { id, index, among, saved } = target;
  let amounts = report[of]?.amounts ?? [];
  if (amounts.length > 1) amounts = amounts.filter((_, strike) => strike % among === index);
  else if (amounts.length === 0) {
    const effect = effectOf({ spell, reversed: plan.reversed, option: plan.option });
    const hitPoints = effect?.[of];
    const subject = world.get(Character, id);
    const rate = healingRateOf(subject, world);
    if (!hitPoints || (rate === null && !hitPoints.plusSubjectLevel)) return undefined;
    const [count = 0, sides = 1, plus = 0] = (rate ?? '0').split(/[d+]/).map(Number);
    amounts = rollHitPoints(hitPoints, {
      level: report.level,
      save: effect.save,
      subjects: [{ level: subject.level, healingRate: { count, sides, plus } }],
      roll: (die) => world.roll(Character, rollFor, of, die),
    }).amounts;
  }
  return amounts.reduce((sum, { points, onSave }) => sum + (saved ? (onSave ?? points) : points), 0);
}

function isUndead({ undeath }: Character): boolean {
  return undeath !== undefined;
}

/** Moves a target's hit points by the casting's damage or healing. Says whether it had any. */
function dealt(
  of: 'damage' | 'healing',
  as: 'damage' | 'healing',
  target: Target,
  casting: Casting,
): boolean {
  const points = pointsFor(of, target, target.id, casting);
  if (points === undefined) return false;
  target[as] = points;
  const wasRolledNow = casting.report[of]?.amounts.length === 0;
  if (points > 0 || wasRolledNow) {
    if (as === 'healing') heal(target.id, points, causeOf(casting), casting.world);
    else harm(target.id, blowOf(points, 'spell'), causeOf(casting), casting.world);
  }
  return points > 0;
}

export function wound(
  { burstsAtZero, healsUndead }: ChangeOf<'wound'>,
  target: Target,
  casting: Casting,
): boolean {
  const { world } = casting;
  const isHealed = healsUndead && isUndead(world.get(Character, target.id));
  if (!dealt('damage', isHealed ? 'healing' : 'damage', target, casting)) return false;
  const { hitPoints = 1 } = world.get(Character, target.id);
  if (burstsAtZero && hitPoints <= 0) {
    kill(target.id, { ...causeOf(casting), ...NO_REMAINS }, world);
  }
  return true;
}

export function cure({ orEnds, woundsUndead }: ChangeOf<'heal'>, target: Target, casting: Casting): boolean {
  const { plan, spell, world } = casting;
  const subject = world.get(Character, target.id);
  if (woundsUndead && isUndead(subject)) return dealt('healing', 'damage', target, casting);
  const alternative = orEnds && kindOfCondition(orEnds);
  if (alternative && plan.endsParalysis && conditionOf(subject, alternative)) {
    for (const held of subject.effects?.filter(({ condition }) => condition === alternative) ?? []) {
      effects.end(target.id, held, { ending: 'cured', reason: spell.name }, world);
    }
    return true;
  }
  const isHealed = dealt('healing', 'healing', target, casting);
  return liftWith(target.id, casting, ({ condition }) => condition !== alternative) || isHealed;
}

/** The caster gains in proportion to what the victim lost. */
export function drain({ damage = 0 }: Target, casting: Casting): void {
  const { plan, spell, world } = casting;
  const amount = effectOf({ spell })?.healing?.amount;
  if (damage > 0 && typeof amount === 'object' && 'timesDamage' in amount) {
    heal(plan.lead, damage * amount.timesDamage, causeOf(casting), world);
  }
}

export function invigorate(
  { endedBy }: ChangeOf<'temporary-hit-points'>,
  victim: Target,
  casting: Casting,
): void {
  const { plan, report, world } = casting;
  replaceEarlier(plan.lead, 'invigorated', casting);
  const temporaryHitPoints = pointsFor('healing', victim, plan.lead, casting) ?? 0;
  const lasting = { ...causeOf(casting), ...whileItLasts(casting), level: report.level };
  afflict(
    plan.lead,
    {
      condition: 'invigorated',
      ...lasting,
      pool: temporaryHitPoints,
      hooks: [TEMPORARY],
      cure: cureBy(endedBy),
    },
    world,
  );
}
