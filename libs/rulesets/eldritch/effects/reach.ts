import { Character } from '../characters/character.js';
import { conditionOf } from '../characters/effect.js';
import { inLight } from '../conditions/effects.js';
import { throwSave } from '../conditions/saves.js';
import { sunlightPenalty } from '../conditions/summed-penalties.js';
import { isAbsent, powerAround } from '../places/residents.js';
import { countAt, figureIn, type CastingReport, type Change } from '../spells/descriptions/index.js';
import type { Save } from '../words/creatures.js';
import type { Casting } from './casting.js';

/** The sheet's save versus Death is also the one versus Poison. */
export function saveOf({ save }: CastingReport): Save | undefined {
  return save?.versus === 'poison' ? 'death' : save?.versus;
}

/** A spell's subjects stand in the same light as its caster. */
export function sunlightOn(id: string, { plan, world }: Casting): number {
  return sunlightPenalty(world.get(Character, id), plan.sunlight ?? false, world.rules);
}

/** Null for one who throws none: the willing, the dead, and anyone where the spell allows none. */
export function savesAgainst(id: string, casting: Casting): boolean | null {
  const { plan, report, world } = casting;
  const subject = world.get(Character, id);
  const versus = saveOf(report);
  if (!versus || plan.willing?.includes(id) || isAbsent(subject)) return null;
  const circumstances = ['spell', ...(report.illusion ? ['disbelief'] : []), ...inLight(plan.sunlight)];
  return throwSave(id, versus, { spell: report.save?.modifier ?? 0 }, world, circumstances);
}

/** Whether a change can touch a character at all, before any save. */
export function reaches(change: Change, subject: Character, { plan, report, world }: Casting): boolean {
  const { kind, hitDice: { least = 0, most = Infinity } = {}, against } = change;
  if (kind === 'raise' || kind === 'corpse') return conditionOf(subject, 'dead') !== undefined;
  if (kind === 'remedy' || kind === 'counter') return true;
  if (isAbsent(subject) || subject.level < least || subject.level > countAt(most, report.level)) return false;
  if (change.kind === 'corrupting-dream') return powerAround(subject, world)?.source !== change.barredBy;
  return against === undefined || subject.alignment !== world.get(Character, plan.lead).alignment;
}

/** Takes subjects nearest first, passing over any that would bring the sum above `most`. */
function pooled(
  subjects: Character[],
  most: number | undefined,
  of: (subject: Character) => number,
): Character[] {
  let left = most ?? Infinity;
  return subjects.filter((subject) => {
    const size = Math.max(1, of(subject));
    if (size > left) return false;
    left -= size;
    return true;
  });
}

/** Those of the casting's subjects that its numbers and its changes leave it room for. */
export function subjectsReached(changes: readonly Change[], casting: Casting): string[] {
  const { plan, report, world } = casting;
  const eligible = (plan.subjects ?? [])
    .map((id) => world.get(Character, id))
    .filter((subject) => !subject.retired)
    .filter((subject) => changes.length === 0 || changes.some((change) => reaches(change, subject, casting)))
    .slice(0, report.targets ?? undefined);
  const byHitDice = pooled(eligible, figureIn(report, 'Hit Dice affected'), ({ level }) => level);
  return pooled(byHitDice, changes[0]?.hitPointsInAll, ({ hitPoints = 0 }) => hitPoints).map(({ id }) => id);
}
