import { isJudge, Refusal, refuse, type RuleContext } from '@leyline/kernel/public';
import { Character, levelIn } from '../sheet/character.js';
import { HIGHEST_SPELL, levelOn, lowestCasterLevel, type Spell } from '../spells/spell.js';
import { LAST_TIER, LEVELS_A_TIER } from './loa.js';

export function vaudinLevel(character: Character): number {
  return levelIn(character, 'vaudin');
}

export function highestVaudinSpell(character: Character): number {
  return Math.min(Math.ceil(vaudinLevel(character) / 2), HIGHEST_SPELL);
}

export function aspectsPerDay(character: Character): number {
  return Math.floor(Math.min(vaudinLevel(character), LAST_TIER) / LEVELS_A_TIER);
}

/** What a vaudin's own work takes: she is herself, and her loa is free to answer. */
export const AS_VAUDIN = ['action', 'vaudin', 'loa'];

/** The level of a spell that is within a vaudin's reach. */
export function reachableLevel(vaudin: Character, spell: Spell): number | Refusal {
  const level = levelOn('vaudin', spell);
  if (level instanceof Refusal || level <= highestVaudinSpell(vaudin)) return level;
  return refuse(
    'spell-too-high',
    `${spell.name} needs a vaudin of level ${lowestCasterLevel(level)}, and ${vaudin.name} is of level ${vaudinLevel(vaudin)}.`,
  );
}

/** Potions are for things with souls, and task spirits for nature. Which is which is the Judge's to overrule. */
export function checkSuits(
  by: 'potion' | 'task spirit',
  { name, affects }: Spell,
  world: RuleContext,
): Refusal | undefined {
  if (isJudge(world.caller) || affects !== (by === 'potion' ? 'nature' : 'souls')) return undefined;
  return refuse('unsuited', `${name} works on ${affects}, which a ${by} does not. The Judge can allow it.`);
}

/** The same for whom a spell is worked on. One that works through nature may catch anyone. */
export function checkSoul(
  by: 'potion' | 'task spirit',
  id: string,
  spell: Spell,
  world: RuleContext,
): Refusal | undefined {
  const { name, hasSoul } = world.get(Character, id);
  if (isJudge(world.caller) || spell.affects === 'nature' || hasSoul === (by === 'potion')) return undefined;
  return refuse(
    'unsuited',
    `${name} has ${hasSoul ? 'a' : 'no'} soul, and is beyond a ${by}. The Judge can allow it.`,
  );
}
