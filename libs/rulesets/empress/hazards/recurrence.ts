import { DAY, ROUND, type RuleContext } from '@leyline/kernel/public';
import type { CourseStep } from '@leyline/mechanics';
import { effects } from '../effects/effects.js';
import { throwOdds } from '../effects/throws.js';
import { Character } from '../sheet/character.js';
import { isSpell, type SpellEffect } from '../sheet/effect.js';
import type { Sequel } from '../spells/deeds.js';
import { Spell, type Hazard } from '../spells/spell.js';
import { face, foregoneIn, trialIn, type Encounter } from './encounter.js';

/** Each falls in the last second of its round, so that a spell of three rounds has three. */
const ROUNDS_END = ROUND - 1;

const recurs = ({ recurs, on }: Hazard) => recurs === true && on === 'bearer';

function facingAt(at: number, hazard: string): CourseStep<Sequel> {
  return { at, every: ROUND, does: [{ kind: 'face', hazard }] };
}

/** The course of a spell that begins now. */
export function recurrencesOf({ hazards }: Spell, now: number): CourseStep<Sequel>[] {
  return hazards.filter(recurs).map(({ name }) => facingAt(now + ROUNDS_END, name));
}

/** With no `wait`, it comes no more. */
function putOff(
  bearer: string,
  effect: SpellEffect,
  hazard: string,
  wait: number | null,
  world: RuleContext,
): void {
  const current = effects.current(bearer, effect, world);
  if (!current || !isSpell(current)) return;
  const others =
    current.course?.filter(({ does: [deed] }) => deed?.kind !== 'face' || deed.hazard !== hazard) ?? [];
  const course = wait === null ? others : [...others, facingAt(world.now + wait, hazard)];
  effects.change(bearer, { ...current, course }, 'stepped', world);
}

/** What the Judge has resolved stands for this round's, and wakes a spell that lay in wait. */
export function skipRound({ bearer, effect, hazard }: Encounter, world: RuleContext): void {
  if (recurs(hazard)) putOff(bearer, effect, hazard.name, ROUND + ROUNDS_END, world);
}

export function faceAgain(bearer: string, effect: SpellEffect, name: string, world: RuleContext): void {
  const hazard = world.get(Spell, effect.spell).hazards.find((each) => each.name === name && recurs(each));
  if (!hazard) {
    putOff(bearer, effect, name, null, world);
    return;
  }

  const encounter = { bearer, effect, hazard, victim: world.get(Character, bearer) };
  const trial = trialIn(encounter);
  const isHopeless = !hazard.damage && trial && throwOdds(encounter.victim, trial).success === 0;
  // Rounds in which nothing can happen would fill the log for ever.
  if (isHopeless || foregoneIn(encounter, world)) putOff(bearer, effect, name, DAY, world);
  else face(encounter, world);
}
