import { oneOf, type RuleContext } from '@leyline/kernel/public';
import { diceFor, isEligible, isWarded, neededFor, sumOf, throwAgainst } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { bear, effects, influencesOn, is, mightOf, originOf } from '../effects/effects.js';
import { HazardFaced } from '../effects/events.js';
import { challengeFor, LUCK_DC, makeThrow, Throw, type Trial } from '../effects/throws.js';
import { wound } from '../health/harm.js';
import { Character } from '../sheet/character.js';
import { isOneCasting, spellsOn, type SpellEffect } from '../sheet/effect.js';
import { facesOf } from '../spells/measure.js';
import { Spell, type Hazard } from '../spells/spell.js';
import type { ConditionName } from '../words.js';

/** The failures running that leave one stuck in an Entangle area. */
const STUCK_AT = 3;

/** The condition of one whom a hazard of each trait has caught. */
const HOLDS: Record<string, ConditionName> = {
  entangles: 'entangled',
  traps: 'trapped',
  illusory: 'unconscious',
};

export const Facing = Type.Object({
  outcome: oneOf(['avoided', 'suffered', 'stuck', 'trapped', 'unconscious']),
  damage: Type.Integer({ description: 'As rolled' }),
  save: Type.Optional(Throw),
});
export type Facing = Static<typeof Facing>;

/** Someone meeting a hazard of a running spell. */
export interface Encounter {
  readonly bearer: string;
  readonly effect: SpellEffect;
  readonly hazard: Hazard;
  /** Absent for a creature that Leyline does not keep. */
  readonly victim?: Character;
  readonly bonus?: number;
}

function meansOf({ by = [], trait }: Hazard): string[] {
  return trait === 'fire' ? [...by, trait] : by;
}

/** The victim's place in the spell so far. */
export function holdOf(victim: Character | undefined, effect: SpellEffect): SpellEffect | undefined {
  return victim && spellsOn(victim).find((each) => each.caught && isOneCasting(each, effect));
}

/** The outcome, if it needs no dice. */
export function foregoneIn(
  { effect, hazard, victim }: Encounter,
  world: RuleContext,
): 'avoided' | 'stuck' | undefined {
  if (!victim) return undefined;
  const influences = influencesOn(victim);
  const outranks = hazard.trait === 'bars-lesser-levels' && victim.level > effect.casterLevel;
  const isBeyond = isWarded(influences, world.get(Spell, effect.spell).level, meansOf(hazard));
  if (outranks || isBeyond || !isEligible(hazard, influences)) return 'avoided';
  return (holdOf(victim, effect)?.caught ?? 0) >= STUCK_AT ? 'stuck' : undefined;
}

/** The best of the throws that avoid it. */
export function trialIn({ effect, hazard, victim, bonus }: Encounter): Trial | undefined {
  const { throws = [], dc = effect.saveDc } = hazard;
  const needed = (trial: Trial) => neededFor(challengeFor(victim, trial));
  return throws
    .map((ability) => ({
      ability,
      dc: ability === 'luck' ? LUCK_DC : dc,
      bonus,
      circumstances: meansOf(hazard),
    }))
    .toSorted((one, other) => needed(one) - needed(other))[0];
}

function saveIn(encounter: Encounter, world: RuleContext): Throw | undefined {
  const { bearer, victim } = encounter;
  const trial = trialIn(encounter);
  if (!trial) return undefined;
  if (victim) return makeThrow(victim.id, 'resist', trial, world);
  const verdict = throwAgainst(challengeFor(undefined, trial), diceFor(Character, bearer, 'resist', world));
  return { ability: trial.ability, ...verdict };
}

function escape(
  { bearer, hazard: { trait }, effect, victim }: Encounter,
  world: RuleContext,
): Facing['outcome'] {
  const hold = holdOf(victim, effect);
  if (trait === 'ends-on-save') effects.end(bearer, effect, { ending: 'resisted' }, world);
  if (trait === 'entangles' && victim && hold) effects.end(victim.id, hold, { ending: 'resisted' }, world);
  return 'avoided';
}

function suffer(
  { hazard, effect, victim }: Encounter,
  faces: number[],
  save: Throw | undefined,
  world: RuleContext,
): Facing['outcome'] {
  const { trait = '' } = hazard;
  const trapped = trait === 'traps' && save?.roll === 1;
  if (!victim) return trapped ? 'trapped' : 'suffered';

  const blow = { faces, plus: 0, circumstances: meansOf(hazard) };
  const lost = wound(victim.id, blow, { cause: 'spell', spell: effect.spell }, world);
  const felled = trait === 'illusory' && lost > 0 && is(world.get(Character, victim.id), 'down');
  const hold = holdOf(victim, effect);
  const caught = trait === 'entangles' ? (hold?.caught ?? 0) + 1 : 1;
  if (trait === 'entangles' || (!hold && (trapped || felled)))
    bear(victim.id, { ...originOf(effect), condition: HOLDS[trait], caught }, world);
  if (trapped) return 'trapped';
  if (felled) return 'unconscious';
  return caught >= STUCK_AT ? 'stuck' : 'suffered';
}

export function face(encounter: Encounter, world: RuleContext): Facing {
  const { bearer, effect, hazard } = encounter;
  const foregone = foregoneIn(encounter, world);
  if (foregone) return { outcome: foregone, damage: 0 };

  const save = saveIn(encounter, world);
  const dice = save?.passed ? undefined : hazard.damage;
  const faces = dice ? facesOf(dice, mightOf(effect), diceFor(Character, bearer, 'effect', world)) : [];
  const damage = sumOf({ faces, plus: 0 });
  world.record(Character, bearer, HazardFaced({ spell: effect.spell, hazard: hazard.name, damage }));
  const outcome = save?.passed ? escape(encounter, world) : suffer(encounter, faces, save, world);
  return { outcome, damage, ...(save && { save }) };
}
