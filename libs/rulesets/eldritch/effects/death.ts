import { Character } from '../characters/character.js';
import { conditionOf } from '../characters/effect.js';
import { afflict, BEYOND_RAISING, kill } from '../conditions/afflict.js';
import { isWalking } from '../conditions/cures.js';
import { effects } from '../conditions/effects.js';
import { figureIn } from '../spells/descriptions/index.js';
import { causeOf, secondsOf, whileItLasts, type Casting, type ChangeOf } from './casting.js';
import { cureBy, replaceEarlier } from './enchant.js';
import { lift } from './remedy.js';

export function slay(
  { leavesCorpse, eatsSoul }: ChangeOf<'slay'>,
  id: string,
  saved: boolean,
  casting: Casting,
): boolean {
  const soulless = eatsSoul && !saved ? 'soulless' : undefined;
  const remains = leavesCorpse ? soulless : 'none';
  kill(id, { ...causeOf(casting), ...(remains && { remains, cure: BEYOND_RAISING }) }, casting.world);
  return true;
}

export function delayDeath(change: ChangeOf<'delay-death'>, id: string, casting: Casting): boolean {
  const { report, world } = casting;
  const subject = world.get(Character, id);
  const dying = conditionOf(subject, 'dying');
  // A sheet without hit points shows its wound only by the Judge's `dying`.
  const isFelled = subject.hitPoints === undefined ? dying?.cause === 'judge' : subject.hitPoints <= 0;
  if (!isFelled || dying?.endsWhen?.includes('healed')) return false;
  const wound = report.option === 'grievous' || report.option === 'mortal' ? report.option : 'critical';
  if (dying?.cause === 'judge') effects.end(id, dying, { ending: 'cured', reason: report.name }, world);
  const duration = secondsOf(change[wound], report.level, id, world);
  afflict(
    id,
    { condition: 'dying', ...causeOf(casting), note: `a ${wound} wound`, endsWhen: ['healed'], duration },
    world,
  );
  return true;
}

export function wardOffDeath(id: string, casting: Casting): boolean {
  replaceEarlier(id, 'death-defying', casting);
  const lasting = { ...causeOf(casting), ...whileItLasts(casting), level: casting.report.level };
  afflict(id, { condition: 'death-defying', ...lasting, cure: cureBy(['dispel-magic']) }, casting.world);
  return true;
}

export function raise({ deadAtMost, sideEffects }: ChangeOf<'raise'>, id: string, casting: Casting): boolean {
  const { report, world } = casting;
  const death = conditionOf(world.get(Character, id), 'dead');
  if (!death || death.remains || isWalking(id, world)) return false;
  const { duration = 0, until = 0 } = death.preserved ?? {};
  const timeDead = Math.max(world.now, until) - death.beganAt - duration;
  if (timeDead > secondsOf(deadAtMost, report.level, id, world)) return false;
  lift(id, death, casting);
  for (const name of sideEffects) {
    const row = name.slice(name.lastIndexOf(' ') + 1);
    const subtable = { table: 'tampering-with-mortality', row, roll: figureIn(report, name) ?? 1 } as const;
    afflict(id, { condition: 'tampered', ...causeOf(casting), subtable }, world);
  }
  afflict(id, { condition: 'tampered', ...causeOf(casting), note: 'sterile' }, world);
  return true;
}

export function treatCorpse({ becomes }: ChangeOf<'corpse'>, id: string, casting: Casting): boolean {
  const { world } = casting;
  const death = conditionOf(world.get(Character, id), 'dead');
  if (!death || death.remains === 'none' || death.remains === 'refleshed') return false;
  if (becomes === 'preserved') {
    const before = death.preserved ?? { duration: 0, until: 0 };
    const until = Math.max(before.until, world.now + (whileItLasts(casting).duration ?? 0));
    const preserved = { duration: before.duration + until - Math.max(before.until, world.now), until };
    effects.change(id, { ...death, preserved }, 'preserved', world);
    return true;
  }
  const remains = becomes === 'consumed' ? 'none' : becomes;
  const condition = { ...death, remains, cure: BEYOND_RAISING } as const;
  effects.change(id, condition, 'consumed', world);
  return true;
}
