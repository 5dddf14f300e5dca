import type { RuleContext, WorldRules } from '@leyline/kernel/public';
import { abilityModifier } from '../characters/abilities.js';
import { casterLevel, type Character } from '../characters/character.js';
import { isPerformer } from '../characters/proficiencies.js';
import { conditionPenalty, sunlightPenalty } from '../conditions/summed-penalties.js';
import { mishapDegree, type Mishap } from '../mishaps/mishap.js';
import { placeThrowBonus } from '../places/affinity.js';
import type { PowerEffects } from '../places/power.js';
import { powerAround } from '../places/residents.js';
import type { Spell } from '../spells/spell.js';
import { throwAgainst, type Outcome, type Throw } from '../throws.js';
import type { PaceRow } from './paces.js';

const UNKNOWN_PENALTY = -4;
const UNTRAINED_PENALTY = -4;
const STORING_PENALTY = -4;

/** A ceremony as it is being performed: all that its throws depend on, besides who makes them. */
export interface Ceremony {
  readonly spell: Spell;
  readonly pace: PaceRow;
  readonly place: PowerEffects | null;
  /** The lead reads it from a codex. */
  readonly unknown: boolean;
  readonly sunlight: boolean;
  /** The lead is no ceremonialist. */
  readonly untrained: boolean;
  /** It goes into a trinket. */
  readonly storing: boolean;
  /** What helps or hinders the lead alone, by source. */
  readonly aids: Readonly<Record<string, number>>;
}

/** The level at which the lead works, before any assistant's help. */
export function ownLevel(lead: Character, { untrained }: Ceremony): number {
  return untrained ? 1 : casterLevel(lead);
}

export function ceremonyTarget(casterLevel: number, ceremonyLevel: number): number {
  return 10 - (casterLevel - 1) + 2 * (ceremonyLevel - 1);
}

function throwAt(level: number, performer: Character, ceremony: Ceremony, rules: WorldRules): Throw {
  const { spell, pace, place, unknown, sunlight, untrained, storing, aids } = ceremony;
  return throwAgainst(ceremonyTarget(level, spell.level), {
    wisdom: abilityModifier(performer.abilities.wis, rules),
    performance: isPerformer(performer, rules) ? 1 : 0,
    pace: pace.modifier,
    place: place ? placeThrowBonus(place, spell, performer.alignment) : 0,
    unknown: unknown ? UNKNOWN_PENALTY : 0,
    conditions: conditionPenalty(performer, 'ceremony'),
    sunlight: sunlightPenalty(performer, sunlight, rules),
    untrained: untrained ? UNTRAINED_PENALTY : 0,
    storing: storing ? STORING_PENALTY : 0,
    ...aids,
  });
}

/** `casterLevel` is the lead's, as the assistants leave it. */
export function leadThrow(
  lead: Character,
  casterLevel: number,
  ceremony: Ceremony,
  rules: WorldRules,
): Throw {
  return throwAt(casterLevel, lead, ceremony, rules);
}

/** An assistant stands in a zone of their own, and perhaps in a blessing that the lead is outside. */
export function assistantThrow(assistant: Character, ceremony: Ceremony, world: RuleContext): Throw {
  const place = powerAround(assistant, world);
  const theirs = { ...ceremony, place, unknown: false, untrained: false, aids: {} };
  return throwAt(casterLevel(assistant), assistant, theirs, world.rules);
}

/** What the odds assume of an assistant of whom only the level is known. */
export function plainThrow(level: number, { spell, pace, place, storing }: Ceremony): Throw {
  return throwAgainst(ceremonyTarget(level, spell.level), {
    pace: pace.modifier,
    place: place ? placeThrowBonus(place, spell, 'neutral') : 0,
    storing: storing ? STORING_PENALTY : 0,
  });
}

/** Of any throw in a ceremony: the lead's, an assistant's, or the one against a mishap. */
export function succeeds(roll: number, { needed }: Throw, { pace }: Ceremony): boolean {
  return roll > pace.botchesUpTo && roll >= needed;
}

export function outcomeOf(roll: number, attempt: Throw, ceremony: Ceremony): Outcome {
  if (succeeds(roll, attempt, ceremony)) return 'success';
  return ceremony.unknown || roll <= ceremony.pace.botchesUpTo ? 'botch' : 'failure';
}

/** What an assistant's roll adds to the lead's level. */
export function levelsLent(roll: number, attempt: Throw, ceremony: Ceremony): number {
  if (succeeds(roll, attempt, ceremony)) return 1;
  return roll === 1 ? -1 : 0;
}

export function degreeOfMishap({ spell, pace, untrained }: Ceremony, rules: WorldRules): Mishap['degree'] {
  return untrained ? 'catastrophic' : mishapDegree(spell, pace.mishapDegrees, rules);
}
