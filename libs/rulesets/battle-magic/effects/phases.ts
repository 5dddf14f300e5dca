import { earliest, ROUND, type Scene, type Timer } from '@leyline/kernel';
import { Character, fateOf, freshNumber, isSenseless } from '../characters/character.js';
import { turns } from '../options.js';
import { CLOUDKILL, CONJURATION, DARKNESS, SHELL } from '../spells/battle-spells.js';
import { Spell } from '../spells/spell.js';
import type { Effect, Phase } from './effect.js';
import { SpellChanged, SpellDelayed, SpellEnded, SpellTookEffect, type End } from './events.js';

type Working = Pick<Effect, 'spell' | 'element' | 'dismissible'>;

/** Darkness falls and lifts by steps of one turn. */
const NEXT_TURN: Partial<Record<Phase, Phase>> = { gathering: 'dim', dim: 'dark', lingering: 'lifting' };
const ONCE_BROKEN: Partial<Record<Phase, Phase>> = { dim: 'lifting', dark: 'lingering' };
const PASSING: readonly Phase[] = ['gathering', 'dim', 'lingering', 'lifting'];

/** Darkness that is already on its way out cannot be ended again. */
export function isHeld({ phase }: Effect): boolean {
  return phase !== 'lingering' && phase !== 'lifting';
}

export function isShelled({ effects }: Character): boolean {
  return effects.some(({ spell, phase }) => spell === SHELL && phase === 'active');
}

export function enterPhase(id: string, { number, spell }: Effect, phase: Phase, world: Scene): void {
  const until = PASSING.includes(phase) ? world.now + turns(1, world.rules) : null;
  world.record(Character, id, SpellChanged({ number, spell, phase, until }));
}

export function takeEffect(
  id: string,
  working: Working,
  world: Scene,
  number = freshNumber(id, world),
): void {
  const { spell, element, dismissible } = working;
  const phase = spell === DARKNESS ? 'gathering' : 'active';
  const lasts = spell === DARKNESS ? 1 : world.get(Spell, spell).turns;
  const until = lasts === null ? null : world.now + turns(lasts, world.rules);
  const effect: Effect = { number, spell, element, phase, until, dismissible };
  const caster = world.record(
    Character,
    id,
    SpellTookEffect({ number, spell, effect: lasts === 0 ? null : effect }),
  );
  // A delayed spell may find its caster already fallen.
  const fate = fateOf(caster);
  if (fate === 'dead' || fate === 'seemingly-dead') disturb(id, 'killed', world);
  else if (caster.conditions.some(isSenseless)) disturb(id, 'senseless', world);
}

export function delayEffect(id: string, working: Working, world: Scene): void {
  const effect: Effect = {
    number: freshNumber(id, world),
    ...working,
    phase: 'delayed',
    until: world.now + ROUND,
  };
  world.record(Character, id, SpellDelayed({ effect }));
}

export function endEffect(id: string, effect: Effect, cause: End, world: Scene): void {
  const fading = ONCE_BROKEN[effect.phase];
  if (fading) enterPhase(id, effect, fading, world);
  else world.record(Character, id, SpellEnded({ number: effect.number, spell: effect.spell, cause }));
}

/** For a caster who leaves play, and whose timers will never fire. */
export function endAtOnce(id: string, effects: readonly Effect[], world: Scene): void {
  for (const { number, spell } of effects)
    world.record(Character, id, SpellEnded({ number, spell, cause: 'ended' }));
}

/** What becomes of the spells that need their caster's attention. */
export function disturb(id: string, how: 'senseless' | 'attacked' | 'killed', world: Scene): void {
  for (const effect of world.get(Character, id).effects) {
    const { spell, phase } = effect;
    if (spell === CLOUDKILL && phase === 'active') enterPhase(id, effect, 'drifting', world);
    if (how === 'senseless' || phase === 'delayed') continue;
    if (spell === DARKNESS && isHeld(effect)) endEffect(id, effect, 'disturbed', world);
    const turned = how === 'killed' ? 'rampaging' : 'hostile';
    if (spell === CONJURATION && phase !== turned && phase !== 'rampaging')
      enterPhase(id, effect, turned, world);
  }
}

export const effectTimer: Timer<Character> = {
  kind: 'effect',
  due: ({ effects }) => earliest(effects.map(({ until }) => until)),
  fire({ id }, world) {
    // One spell's change can move another's, so each is read afresh.
    const nextDue = () =>
      world.get(Character, id).effects.find(({ until }) => until !== null && until <= world.now);
    for (let effect = nextDue(); effect; effect = nextDue()) {
      const next = NEXT_TURN[effect.phase];
      if (effect.phase === 'delayed') takeEffect(id, effect, world, effect.number);
      else if (next) enterPhase(id, effect, next, world);
      else endEffect(id, effect, 'expired', world);
    }
  },
};
