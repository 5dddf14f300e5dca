import { DAY, type Reaction, type RuleContext, type WorldRules } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { is } from '../conditions/effects.js';
import { savesNeeded } from '../conditions/saves.js';
import { HOURS_DIE, SAVE_DIE } from '../words/rolls.js';
import { Madness, MadnessAverted, MadnessForeseen, type DailySave } from './events.js';

const FIRST_BONUS = 20;

/** What the daily save needs before its bonus, or null for one who makes none. */
export function dailySave(character: Character | undefined, rules: WorldRules): number | null {
  if (!character || character.retired || !is(character, 'mad', rules) || is(character, 'suspended', rules))
    return null;
  return savesNeeded(character, rules).spells;
}
/**
 * Rolls the coming days' saves now, after those already `made`, so that no timer need fire until one
 * fails. The bonus falls without end, so one soon does.
 */
export function foresee(
  id: string,
  target: number,
  made: readonly DailySave[],
  firstAt: number,
  world: RuleContext,
): void {
  const saves = [...made];
  for (let thrownAt = firstAt, failed = false; !failed; thrownAt += DAY) {
    const bonus = FIRST_BONUS - saves.length;
    const needed = target - bonus;
    const roll = world.roll(Madness, id, 'madness', SAVE_DIE);
    saves.push({ thrownAt, bonus, needed, roll });
    failed = roll < needed;
  }
  const hours = world.roll(Madness, id, 'madnessHours', HOURS_DIE);
  world.record(Madness, id, MadnessForeseen({ character: id, saves, hours }));
}

/**
 * Follows any change that may begin or end the daily saves, or move their target. The days gone by
 * stand, and those to come, which no player has seen, are rolled afresh.
 */
export function reviewMadness(
  before: Character | undefined,
  after: Character,
  world: RuleContext,
  rulesBefore = world.rules,
): void {
  const { id } = after;
  const target = dailySave(after, world.rules);
  if (target === dailySave(before, rulesBefore)) return;
  if (target === null) world.record(Madness, id, MadnessAverted({ character: id }));
  else foreseeAfresh(id, target, world);
}

function foreseeAfresh(id: string, target: number, world: RuleContext): void {
  const saves = world.find(Madness, id)?.saves ?? [];
  const made = saves.filter(({ thrownAt }) => thrownAt <= world.now);
  // The failed save falls in this very second, and its own timer will foresee the next.
  if (made.length > 0 && made.length === saves.length) return;
  foresee(id, target, made, saves[made.length]?.thrownAt ?? world.now + DAY, world);
}

export function rerollMadness({ id, saves }: Madness, world: RuleContext): void {
  const target = saves.length > 0 ? dailySave(world.get(Character, id), world.rules) : null;
  if (target !== null) foreseeAfresh(id, target, world);
}

function bearsOnMadness(before: Character, after: Character): boolean {
  return (
    before.weaknesses !== after.weaknesses ||
    before.effects !== after.effects ||
    before.abilities !== after.abilities ||
    before.level !== after.level ||
    before.class !== after.class ||
    before.saves !== after.saves ||
    before.retired !== after.retired
  );
}

export const madnessReaction: Reaction<Character> = {
  react({ before, after }, world) {
    if (bearsOnMadness(before, after)) reviewMadness(before, after, world);
  },
};

const FORESEEN = 'foreseen';

export function madnessTags({ saves }: Madness): string[] {
  return saves.length > 0 ? [FORESEEN] : [];
}

/** An amended table may move the target of the saves that were rolled ahead. */
export function foreseeAnew(world: RuleContext, before: WorldRules): void {
  for (const { id } of world.affected(Madness, FORESEEN)) {
    const character = world.get(Character, id);
    reviewMadness(character, character, world, before);
  }
}
