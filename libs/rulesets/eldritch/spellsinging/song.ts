import { nullable, quantity, type RuleContext } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { abilityModifier } from '../characters/abilities.js';
import { Character, singerLevel } from '../characters/character.js';
import { ranksIn } from '../characters/proficiencies.js';
import { conditionPenalty, sunlightPenalty } from '../conditions/summed-penalties.js';
import { Spell } from '../spells/spell.js';
import { WorkingPlan } from '../spells/working.js';
import { throwAgainst, type Outcome, type Throw } from '../throws.js';
import { pointsLeftIn } from './ambient-power.js';
import { Attunement } from './events.js';
import { spellPointsOf } from './spell-points.js';

const TAPPED_AND_EXTEMPORIZED = -4;

export const SongPlan = Type.Object({
  ...WorkingPlan.properties,
  cost: quantity('spell points'),
  extemporaneous: Type.Boolean(),
  tapping: nullable(Attunement),
  sunlight: Type.Boolean(),
});
export type SongPlan = Static<typeof SongPlan>;

export const NO_THROW = { target: null, modifiers: [], needed: null };

/** The table has a dash wherever this is above 20. */
export function spellsingingTarget(casterLevel: number, spellLevel: number): number {
  return 14 - (casterLevel - 1) + 2 * (spellLevel - 1);
}

/** Null for a song from the repertoire on the singer's own points, and for one that is broken off. */
export function songThrow(plan: SongPlan, world: RuleContext): Throw | null {
  const { extemporaneous, tapping, interrupted, sunlight } = plan;
  if (interrupted || (!extemporaneous && !tapping)) return null;
  const singer = world.get(Character, plan.lead);
  return throwAgainst(spellsingingTarget(singerLevel(singer), world.get(Spell, plan.spell).level), {
    charisma: abilityModifier(singer.abilities.cha, world.rules),
    performance: ranksIn(singer, 'performance', 'performance-singing', 'performance-chanting'),
    'tapped-and-extemporized': extemporaneous && tapping ? TAPPED_AND_EXTEMPORIZED : 0,
    conditions: conditionPenalty(singer, 'spellsinging'),
    sunlight: sunlightPenalty(singer, sunlight, world.rules),
  });
}

/** Of the song's throw, or of the one against a mishap. */
export function songOutcome(roll: number, { needed }: Throw): Outcome {
  if (roll === 1) return 'botch';
  return roll >= needed ? 'success' : 'failure';
}

/** The points that the song is paid from. An attuned singer senses what a place has left. */
export function pointsAtHand({ lead, tapping }: SongPlan, world: RuleContext): number {
  return tapping
    ? world.disclose(() => pointsLeftIn(tapping, world))
    : spellPointsOf(world.get(Character, lead), world.rules).left;
}
