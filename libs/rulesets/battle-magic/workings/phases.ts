import { after, type Reaction, type RuleContext } from '@leyline/kernel/public';
import { barsTo, isLaid } from '@leyline/mechanics';
import { endEach } from '../effects/conditions.js';
import { effects, entering } from '../effects/effects.js';
import { SpellEnded, SpellTookEffect } from '../effects/working-events.js';
import { Character, fateOf, workingsOf } from '../sheet/character.js';
import type { Borne, Phase, Working } from '../sheet/effect.js';

/** A gradual spell that is already on its way out cannot be ended again. */
export function isHeld({ phase }: Working): boolean {
  return phase !== 'lingering' && phase !== 'lifting';
}

export function obeys({ dismissible, phase }: Working): boolean {
  return dismissible && phase !== 'hostile' && phase !== 'rampaging';
}

export function enterPhase(id: string, working: Working, phase: Phase, world: RuleContext): void {
  if (working.phase !== phase) world.record(Character, id, entering(working, phase, world));
}

type Disturbance = 'helpless' | 'attacked' | 'killed';

/** What becomes of the spells that need their caster's attention. */
export function disturb(id: string, how: Disturbance, world: RuleContext): void {
  for (const working of workingsOf(world.get(Character, id))) {
    const { behaves, phase } = working;
    if (behaves === 'steered') enterPhase(id, working, 'drifting', world);
    if (behaves === 'conjured' && how !== 'helpless' && phase !== 'rampaging')
      enterPhase(id, working, how === 'killed' ? 'rampaging' : 'hostile', world);
  }
  effects.endOn(id, how, world);
}

function plightOf(character: Character): Disturbance | undefined {
  const fate = fateOf(character);
  if (fate === 'dead' || fate === 'seemingly-dead') return 'killed';
  const barred = barsTo(effects.influencesBorne(character), { needs: ['action'], byJudge: true });
  return barred.length > 0 ? 'helpless' : undefined;
}

const falling: Reaction<Character> = {
  react({ before, after: fallen }, world) {
    const plight = plightOf(fallen);
    if (plight && plight !== plightOf(before)) disturb(fallen.id, plight, world);
  },
};

/** A delayed spell may find its caster already fallen. */
const arrivingLate: Reaction<Character> = after(SpellTookEffect, ({ after: caster }, world) => {
  const plight = plightOf(caster);
  if (plight) disturb(caster.id, plight, world);
});

/** What a spell laid on its subjects ends with the spell. */
const releasing: Reaction<Character> = after(
  SpellEnded,
  ({ before: caster, data: { number, cause } }, world) => {
    const isSustained = (effect: Borne) =>
      isLaid(effect) && effect.caster === caster.id && effect.sustainedBy === number;
    for (const id of workingsOf(caster).find((each) => each.number === number)?.subjects ?? []) {
      const ending = cause === 'expired' ? cause : 'ended';
      endEach(id, effects.borneBy(id, world).filter(isSustained), { ending }, world);
    }
  },
);

export const workingReactions = [falling, arrivingLate, releasing];
