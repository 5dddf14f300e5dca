import { Character } from '../characters/character.js';
import type { Effect } from '../characters/effect.js';
import { CURE_ALLS, isCuredBy, isPastCure } from '../conditions/cures.js';
import { effects } from '../conditions/effects.js';
import { throwSave } from '../conditions/saves.js';
import { setHitPoints } from '../health/hit-points.js';
import { dispelFailurePercent } from '../spells/descriptions/index.js';
import { causeOf, type Casting, type ChangeOf } from './casting.js';
import { kindOfCondition } from './enchant.js';
import { RemedyFailed } from './events.js';
import { sunlightOn } from './reach.js';

const PERCENT = 100;

function losesContest(
  id: string,
  { condition: kind, level = 0 }: Effect,
  { spell, report, world }: Casting,
): boolean {
  const percent = dispelFailurePercent(report.level, level);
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
  effects.end(id, condition, { ending: 'cured', reason: spell.name }, world);
  if (condition.condition === 'dead' && hitPoints < 1) setHitPoints(id, 1, causeOf(casting), world);
}

const isStolen = ({ condition: kind }: Effect) => kind === 'soul-eater' || kind === 'invigorated';

/** Ends what the casting's spell cures. Says whether it ended anything. */
export function liftWith(
  id: string,
  casting: Casting,
  isMeant: (held: Effect) => boolean = () => true,
): boolean {
  const { plan, spell, report, world } = casting;
  const { effects: conditions = [] } = world.get(Character, id);
  const cured = conditions.filter(
    (held) =>
      isMeant(held) && isCuredBy(held, spell.id, report.level) && !isPastCure(id, held, spell.id, world),
  );
  const isSure = CURE_ALLS.includes(spell.id);
  const keepsStolen =
    !isSure &&
    cured.some(isStolen) &&
    !plan.willing?.includes(id) &&
    throwSave(id, 'spells', { sunlight: sunlightOn(id, casting) }, world);
  let hasLifted = false;
  for (const held of cured) {
    if (keepsStolen && isStolen(held)) continue;
    if (!isSure && held.cure?.contested && losesContest(id, held, casting)) continue;
    lift(id, held, casting);
    hasLifted = true;
  }
  return hasLifted;
}

export function counter({ spares }: ChangeOf<'counter'>, id: string, casting: Casting): boolean {
  const { world } = casting;
  const spared = spares.map(kindOfCondition);
  const dispellable = (world.get(Character, id).effects ?? []).filter(
    (held) => !spared.includes(held.condition) && isCuredBy(held, 'dispel-magic', casting.report.level),
  );
  const face = dispellable.length > 1 ? world.roll(Character, id, 'effect', dispellable.length) : 1;
  const picked = dispellable[face - 1];
  if (!picked || losesContest(id, picked, casting)) return false;
  const ofOneCasting = dispellable.filter(
    ({ spell, beganAt }) => spell === picked.spell && beganAt === picked.beganAt,
  );
  for (const held of ofOneCasting) lift(id, held, casting);
  return true;
}
