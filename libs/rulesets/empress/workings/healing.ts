import { sameName } from '@leyline/kernel';
import type { Casting } from '../casting/aim.js';
import { Character, type Ailment } from '../characters/character.js';
import { isDown } from '../characters/present.js';
import { makeThrow } from '../characters/throws.js';
import { AilmentCured, CureFailed } from '../health/ailments.js';
import { changeLoss, clearLoss } from '../health/losses.js';
import { causeOf, type Working } from './working.js';

export const DISPEL_FATIGUE: Working = {
  touch(target, wrought, world) {
    if (isDown(target)) return 'unaffected';
    for (const loss of ['wounds', 'fatigue', 'mentalFatigue'] as const)
      clearLoss(target.id, loss, causeOf(wrought), world);
    return 'affected';
  },
};

export const HEAL_WOUND: Working = {
  touch(target, wrought, world) {
    if (!isDown(target)) return 'unaffected';
    changeLoss(
      target.id,
      'wounds',
      -(wrought.parameters.figures.healing?.amount ?? 0),
      causeOf(wrought),
      world,
    );
    return 'affected';
  },
};

const CURES = new Map<string, Ailment['kind']>([
  ['cure-disease', 'disease'],
  ['miraculous-healing', 'injury'],
]);

/** The ailment that a spell would work on, if it is a cure and there is one. */
export function treatable({ ailments }: Character, { spell, choices }: Casting): Ailment | undefined {
  return ailments
    .filter(({ kind, incurable }) => kind === CURES.get(spell.id) && !incurable)
    .toSorted((one, other) => one.severity - other.severity)
    .find(({ name }) => sameName(name, choices.ailment ?? name));
}

export const CURE_DISEASE: Working = {
  touch(target, wrought, world) {
    const ailment = treatable(target, wrought);
    if (!ailment) return 'unaffected';
    const { passed } = makeThrow(target.id, 'cure', { ability: 'spirit', dc: wrought.saveDc }, world);
    world.record(Character, target.id, (passed ? AilmentCured : CureFailed)({ name: ailment.name }));
    return passed ? 'affected' : 'unaffected';
  },
};

export const MIRACULOUS_HEALING: Working = { ...CURE_DISEASE, takes: ['ailment'] };
