import { oneOf, type WorldRules } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { abilityModifier } from '../characters/abilities.js';
import type { Character } from '../characters/character.js';
import { isPerformer } from '../characters/proficiencies.js';
import { placeLevels, placeThrowBonus } from '../places/affinity.js';
import type { PowerEffects } from '../places/power.js';
import type { Spell } from '../spells/spell.js';
import type { PaceRow } from './paces.js';

export const THROW_DIE = 20;
const UNKNOWN_PENALTY = -4;

export const OUTCOMES = ['success', 'failure', 'botch'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** A ceremony as it is being performed: all that its throws depend on, besides who makes them. */
export interface Ceremony {
  readonly spell: Spell;
  readonly pace: PaceRow;
  readonly place: PowerEffects | null;
  /** The lead reads it from a codex. */
  readonly unknown: boolean;
}

const Modifier = Type.Object({
  source: oneOf(['wisdom', 'performance', 'pace', 'place', 'unknown']),
  value: Type.Integer(),
});
type Modifier = Static<typeof Modifier>;

export const Throw = Type.Object({
  target: Type.Integer(),
  modifiers: Type.Array(Modifier),
  needed: Type.Integer({ description: 'The target less the modifiers; it may be beyond the die' }),
});
export type Throw = Static<typeof Throw>;

export function ceremonyTarget(casterLevel: number, ceremonyLevel: number): number {
  return 10 - (casterLevel - 1) + 2 * (ceremonyLevel - 1);
}

function throwAt(level: number, performer: Character, ceremony: Ceremony, rules: WorldRules): Throw {
  const { spell, pace, place, unknown } = ceremony;
  const all: Modifier[] = [
    { source: 'wisdom', value: abilityModifier(performer.abilities.wis, rules) },
    { source: 'performance', value: isPerformer(performer, rules) ? 1 : 0 },
    { source: 'pace', value: pace.modifier },
    { source: 'place', value: place ? placeThrowBonus(place, spell, performer.alignment) : 0 },
    { source: 'unknown', value: unknown ? UNKNOWN_PENALTY : 0 },
  ];
  const modifiers = all.filter(({ value }) => value !== 0);
  const target = ceremonyTarget(level, spell.level);
  return { target, modifiers, needed: modifiers.reduce((needed, { value }) => needed - value, target) };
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

export function assistantThrow(assistant: Character, ceremony: Ceremony, rules: WorldRules): Throw {
  return throwAt(assistant.level, assistant, { ...ceremony, unknown: false }, rules);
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

export function effectLevel(casterLevel: number, { spell, place }: Ceremony): number {
  return Math.max(1, casterLevel + (place ? placeLevels(place, spell) : 0));
}
