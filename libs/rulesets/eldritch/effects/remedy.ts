import { clamp, grouped } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import type { Effect } from '../characters/effect.js';
import { CURE_ALLS, isCuredBy, isPastCure } from '../conditions/cures.js';
import { effects, inLight } from '../conditions/effects.js';
import { throwSave } from '../conditions/saves.js';
import { wardAddsToLevel, wardOf } from '../conditions/spellward.js';
import { setHitPoints } from '../health/hit-points.js';
import type { DeedOf } from '../spells/doing/deeds.js';
import { causeOf, givenAgainst, type Casting } from './casting.js';
import { RemedyFailed } from './events.js';
import { DISPELLING } from './lay.js';

const PERCENT = 100;
const FAILURE_PER_LEVEL = 5;

function losesContest(
  id: string,
  { condition: kind, level = 0 }: Effect,
  { spell, report, world }: Casting,
  bolstered = 0,
): boolean {
  const percent = clamp((level + bolstered - report.level) * FAILURE_PER_LEVEL, 0, PERCENT);
  if (percent === 0) return false;
  const roll = world.roll(Character, id, 'effect', PERCENT);
  if (roll <= percent) world.record(Character, id, RemedyFailed({ spell: spell.id, kind, percent, roll }));
  return roll <= percent;
}

/** Ends a condition, unless an earlier one's end has taken it along. The dead come back with a hit point. */
export function lift(id: string, condition: Effect, casting: Casting): void {
  const { spell, world } = casting;
  const { effects: conditions = [], hitPoints = 1 } = world.get(Character, id);
  if (!conditions.some((held) => held.number === condition.number)) return;
  const { keeper = id, whole = condition } = wardOf(id, condition, world) ?? {};
  effects.end(keeper, whole, { ending: 'cured', reason: spell.name }, world);
  if (condition.condition === 'dead' && hitPoints < 1) setHitPoints(id, 1, causeOf(casting), world);
}

const isStolen = ({ condition: kind }: Effect) => kind === 'soul-eater' || kind === 'invigorated';

/** Ends conditions by their kind, but for those that need a greater caster. */
export function cure(kinds: readonly string[], id: string, casting: Casting, oneOnly = false): boolean {
  const { spell, report, world } = casting;
  const cured = effects
    .borneBy(id, world)
    .filter(({ condition, cure }) => kinds.includes(condition) && report.level >= (cure?.casterLevel ?? 0))
    .filter((held) => !isPastCure(id, held, spell.id, world))
    .slice(0, oneOnly ? 1 : undefined);
  for (const held of cured) lift(id, held, casting);
  return cured.length > 0;
}

/** Ends what names the deed's spell as its cure. */
export function remedy(deed: DeedOf<'remedy'>, id: string, casting: Casting): boolean {
  const { as, spares = [] } = deed;
  const { plan, report, world } = casting;
  const isResisted = as === DISPELLING && !plan.willing?.includes(id);
  const bolstered = isResisted ? wardAddsToLevel(id, report.level, world, givenAgainst(deed, casting)) : 0;
  const cured = effects
    .borneBy(id, world)
    .filter((held) => !spares.includes(held.condition) && isCuredBy(held, as, report.level))
    .filter((held) => !isPastCure(id, held, as, world));
  const isSure = CURE_ALLS.includes(as);
  const keepsStolen =
    !isSure &&
    cured.some(isStolen) &&
    !plan.willing?.includes(id) &&
    throwSave(id, 'spells', {}, world, inLight(plan.sunlight));
  let hasLifted = false;
  for (const held of cured) {
    if (keepsStolen && isStolen(held)) continue;
    if (!isSure && (held.cure?.contested ?? bolstered > 0) && losesContest(id, held, casting, bolstered))
      continue;
    lift(id, held, casting);
    hasLifted = true;
  }
  return hasLifted;
}

export function counter({ spares }: DeedOf<'counter'>, id: string, casting: Casting): boolean {
  const { world } = casting;
  const dispellable = (world.get(Character, id).effects ?? []).filter(
    (held) => !spares.includes(held.condition) && isCuredBy(held, DISPELLING, casting.report.level),
  );
  const castings = [...grouped(dispellable, ({ spell, beganAt }) => `${spell} ${beganAt}`).values()];
  const face = castings.length > 1 ? world.roll(Character, id, 'effect', castings.length) : 1;
  const ofOneCasting = castings[face - 1] ?? [];
  if (!ofOneCasting[0] || losesContest(id, ofOneCasting[0], casting)) return false;
  for (const held of ofOneCasting) lift(id, held, casting);
  return true;
}
