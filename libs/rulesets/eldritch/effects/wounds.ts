import { range } from '@leyline/kernel/public';
import {
  asDice,
  countAt,
  diceFor,
  hasTrait,
  sumOf,
  type Amount,
  type Fate,
  type Roll,
  type Rolled,
} from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import { afflict, kill, NO_REMAINS } from '../conditions/afflict.js';
import { TEMPORARY } from '../conditions/condition.js';
import { effects } from '../conditions/effects.js';
import { wardTakesFrom } from '../conditions/spellward.js';
import { healingRateOf } from '../health/healing-rate.js';
import { harm, heal } from '../health/hit-points.js';
import { isAbsent } from '../places/residents.js';
import { blowsOf, type Blows } from '../spells/descriptions/index.js';
import type { DeedOf } from '../spells/doing/deeds.js';
import { causeOf, givenAgainst, hitDiceOf, spellSeconds, type Casting } from './casting.js';
import { DISPELLING, endEarlier } from './lay.js';
import { cure } from './remedy.js';

export type Target = Pick<Fate, 'character' | 'saved'>;
type Points = DeedOf<'harm' | 'heal'>;

/** The amount, as the sheet of `subject` settles it. Undefined if it has no healing rate to roll. */
function amountFor(
  { amount }: Points,
  subject: Character,
  { report, tally, world }: Casting,
  roll: Roll,
): Amount | undefined {
  if (typeof amount !== 'object') return amount;
  if ('rolledCount' in amount) return { count: roll(amount.rolledCount), sides: amount.sides };
  if ('timesDamage' in amount) {
    const dealt = [...tally.points.values()].reduce((sum, { damage = 0 }) => sum + damage, 0);
    return dealt > 0 ? dealt * amount.timesDamage : undefined;
  }
  if (!('daysOfRest' in amount)) return amount;
  const rate = healingRateOf(subject, world);
  if (rate === null) return undefined;
  const { count, sides, plus = 0 } = asDice(rate.includes('d') ? rate : Number(rate));
  const [dice, more] = [countAt(count, report), countAt(plus, report)];
  return { count: dice * amount.daysOfRest, sides, plus: more * amount.daysOfRest };
}

/** Ruling: unless the casting gives their `hits`, separate strikes are dealt out in turn to the subjects who are there to be hit. */
function shareOf(
  blows: Blows,
  id: string,
  { plan: { hits }, subjects, mostSubjects, world }: Casting,
): Blows {
  if (hits) {
    const order = subjects.flatMap((each, index) => range(1, hits[index] ?? 0).map(() => each));
    return blows.filter((_, strike) => order[strike] === id);
  }
  const struck = subjects.filter((each) => !isAbsent(world.get(Character, each))).slice(0, mostSubjects);
  return blows.filter((_, strike) => struck[strike % struck.length] === id);
}

/**
 * The dice of a deed for one character. Those that rest on a sheet are rolled now, in the stream of that character:
 * they would tell its healing rate, so they must not stand in the caster's events.
 */
function diceOf(deed: Points, { character: id, saved }: Target, casting: Casting, fates: readonly Fate[]) {
  const { report, rolled, world } = casting;
  const victim = fates.find(({ reached }) => reached)?.character;
  const subject = world.get(Character, victim ?? id);
  const roll = diceFor(Character, id, deed.kind === 'harm' ? 'damage' : 'healing', world);
  const amount = amountFor(deed, subject, casting, roll);
  if (amount === undefined) return undefined;
  const all = rolled.get(deed) ?? blowsOf(deed, amount, report.level, roll);
  const isShared = deed.kind === 'harm' && deed.strikes !== undefined && deed.on !== 'caster';
  const blows = (isShared ? shareOf(all, id, casting) : all).map(
    ({ full, onSave }) => (saved && onSave) || full,
  );
  return {
    faces: blows.flatMap(({ faces }) => faces),
    plus: blows.reduce((sum, { plus }) => sum + plus, deed.plusSubjectLevel ? hitDiceOf(subject) : 0),
    times: blows[0]?.times,
  };
}

function hasOneOf(traits: readonly string[] = [], id: string, { world }: Casting): boolean {
  const influences = effects.influencesOn(world.get(Character, id), world.rules);
  return traits.some((trait) => hasTrait(influences, trait));
}

function count(of: 'damage' | 'healing', points: number, id: string, { tally }: Casting): boolean {
  const before = tally.points.get(id);
  tally.points.set(id, { ...before, [of]: (before?.[of] ?? 0) + points });
  return points > 0;
}

function hurt(deed: Points, id: string, dice: Rolled, percent: number, casting: Casting): boolean {
  const { nature, tally, world } = casting;
  const blow = { ...dice, circumstances: [...nature, ...((deed.kind === 'harm' && deed.by) || [])], percent };
  const less = wardTakesFrom(id, blow, world, givenAgainst(deed, casting));
  const felt = harm(id, { ...blow, less }, causeOf(casting), world);
  if (less > 0 && felt === 0) tally.unscathed.add(id);
  return count('damage', felt, id, casting);
}

function mend(id: string, dice: Rolled, percent: number, casting: Casting): boolean {
  const points = Math.max(0, Math.floor((sumOf(dice) * percent) / 100));
  heal(id, points, causeOf(casting), casting.world);
  return count('healing', points, id, casting);
}

function invigorate(deed: Points, id: string, dice: Rolled, casting: Casting): boolean {
  const pool = Math.max(1, sumOf(dice));
  const { report, tally, world } = casting;
  const lasting = { ...causeOf(casting), level: report.level, duration: spellSeconds(casting) ?? undefined };
  const cure = { spells: ['dispel-evil', DISPELLING] };
  const { number } = afflict(
    id,
    { condition: 'invigorated', ...lasting, pool, hooks: [TEMPORARY], cure },
    world,
  );
  tally.laid.push({ deed, bearer: id, number });
  endEarlier({ condition: 'invigorated', on: deed.on }, id, casting);
  return count('healing', pool, id, casting);
}

export function wound(
  deed: DeedOf<'harm'>,
  target: Target,
  casting: Casting,
  fates: readonly Fate[],
): boolean {
  const { character: id, saved } = target;
  const { halvedBySave, doubledFor, reversedFor, burstsAtZero } = deed;
  const dice = diceOf(deed, target, casting, fates);
  if (!dice) return false;
  const percent = (saved && halvedBySave ? 50 : 100) * (hasOneOf(doubledFor, id, casting) ? 2 : 1);
  if (hasOneOf(reversedFor, id, casting)) return mend(id, dice, percent, casting);
  const isHurt = hurt(deed, id, dice, percent, casting);
  const { hitPoints = 1 } = casting.world.get(Character, id);
  if (isHurt && burstsAtZero && hitPoints <= 0)
    kill(id, { ...causeOf(casting), ...NO_REMAINS }, casting.world);
  return isHurt;
}

export function restore(
  deed: DeedOf<'heal'>,
  target: Target,
  casting: Casting,
  fates: readonly Fate[],
): boolean {
  const { character: id } = target;
  const isReversed = hasOneOf(deed.reversedFor, id, casting);
  const { endsParalysis, healInstead } = casting.plan;
  const isToBeFreed = endsParalysis && !healInstead?.includes(id);
  if (!isReversed && deed.orEnds && isToBeFreed && cure([deed.orEnds], id, casting)) return true;
  const dice = diceOf(deed, target, casting, fates);
  if (!dice) return false;
  if (isReversed) return hurt(deed, id, dice, 100, casting);
  return deed.temporary ? invigorate(deed, id, dice, casting) : mend(id, dice, 100, casting);
}
