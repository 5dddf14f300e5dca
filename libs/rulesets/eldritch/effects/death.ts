import { diceFor, type Period } from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import { conditionOf, type Effect } from '../characters/effect.js';
import { markOf } from '../characters/subtables.js';
import { afflict, BEYOND_RAISING, destroyCorpse, kill } from '../conditions/afflict.js';
import { isWalking } from '../conditions/cures.js';
import { effects } from '../conditions/effects.js';
import { isCorpse } from '../corpses/bodies.js';
import { figureIn, tamperingFigure } from '../spells/descriptions/index.js';
import type { DeedOf } from '../spells/doing/deeds.js';
import { causeOf, secondsOf, spellSeconds, type Casting } from './casting.js';
import { lift } from './remedy.js';

export function slay(
  { leavesCorpse, eatsSoul, takesGear }: DeedOf<'slay'>,
  id: string,
  saved: boolean,
  casting: Casting,
): boolean {
  const soulless = eatsSoul && !saved ? 'soulless' : undefined;
  const remains: Effect['remains'] = leavesCorpse ? soulless : 'none';
  const { world } = casting;
  const victim = world.get(Character, id);
  if (!conditionOf(victim, 'dead')) {
    const left = {
      ...(remains && { remains, cure: BEYOND_RAISING }),
      ...(takesGear && { withGear: true }),
    };
    return kill(id, { ...causeOf(casting), ...left }, world);
  }
  if (!leavesCorpse) return destroyCorpse(id, world);
  const walking = conditionOf(victim, 'risen');
  return !!walking && effects.end(id, walking, { ending: 'broken', reason: 'destroyed' }, world);
}

export function delayDeath({ wound, lasts }: DeedOf<'delay-death'>, id: string, casting: Casting): boolean {
  const { report, world } = casting;
  const subject = world.get(Character, id);
  const dying = conditionOf(subject, 'dying');
  // A sheet without hit points shows its wound only by the Judge's `dying`.
  const isFelled = subject.hitPoints === undefined ? dying?.cause === 'judge' : subject.hitPoints <= 0;
  if (!isFelled || dying?.endsWhen?.includes('healed')) return false;
  if (dying?.cause === 'judge') effects.end(id, dying, { ending: 'cured', reason: report.name }, world);
  const duration = Math.max(1, secondsOf(lasts, id, casting));
  afflict(
    id,
    { condition: 'dying', ...causeOf(casting), note: `a ${wound} wound`, endsWhen: ['healed'], duration },
    world,
  );
  return true;
}

/** Whether the character is a corpse that does not walk, and is no older than that. Time preserved does not count. */
export function liesDead(subject: Character, deadAtMost: Period | undefined, casting: Casting): boolean {
  const { world } = casting;
  const death = conditionOf(subject, 'dead');
  if (!death || !isCorpse(subject) || isWalking(subject.id, world)) return false;
  const { duration = 0, until = 0 } = death.preserved ?? {};
  const timeDead = Math.max(world.now, until) - death.beganAt - duration;
  return !deadAtMost || timeDead <= secondsOf(deadAtMost, subject.id, casting);
}

export function raise({ deadAtMost, tampering }: DeedOf<'raise'>, id: string, casting: Casting): boolean {
  const { report, world } = casting;
  const subject = world.get(Character, id);
  const death = conditionOf(subject, 'dead');
  if (!death || death.remains || !liesDead(subject, deadAtMost, casting)) return false;
  lift(id, death, casting);
  for (const row of tampering) {
    const subtable = {
      table: 'tampering-with-mortality',
      row,
      roll: figureIn(report, tamperingFigure(row)) ?? 1,
    } as const;
    const mark = markOf(subtable, diceFor(Character, id, 'effect', world), world.rules);
    afflict(id, { condition: 'tampered', ...causeOf(casting), ...mark }, world);
  }
  afflict(id, { condition: 'tampered', ...causeOf(casting), note: 'sterile' }, world);
  return true;
}

export function treatCorpse({ becomes }: DeedOf<'corpse'>, id: string, casting: Casting): boolean {
  const { world } = casting;
  const death = conditionOf(world.get(Character, id), 'dead');
  if (!death || death.remains === 'none') return false;
  if (becomes === 'preserved') {
    const before = death.preserved ?? { duration: 0, until: 0 };
    const until = Math.max(before.until, world.now + (spellSeconds(casting) ?? 0));
    const preserved = { duration: before.duration + until - Math.max(before.until, world.now), until };
    effects.change(id, { ...death, preserved }, 'preserved', world);
    return true;
  }
  const remains = becomes === 'consumed' ? 'none' : becomes;
  const condition = { ...death, remains, cure: BEYOND_RAISING } as const;
  effects.change(id, condition, 'consumed', world);
  return true;
}
