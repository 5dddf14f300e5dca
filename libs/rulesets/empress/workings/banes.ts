import { invalidField, ROUND } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { present } from '../characters/present.js';
import { wound } from '../health/harm.js';
import { causeOf, laySpell, type Working } from './working.js';

export const SLEEP: Working = {
  touch(target, wrought, world) {
    const weakestFirst = wrought.targets
      .flatMap((id) => {
        const { hitPoints } = present(world.get(Character, id));
        return hitPoints === null ? [] : { id, hitPoints: Math.max(0, hitPoints) };
      })
      .toSorted((one, other) => one.hitPoints - other.hitPoints);
    const place = weakestFirst.findIndex(({ id }) => id === target.id);
    const needed = weakestFirst.slice(0, place + 1).reduce((sum, { hitPoints }) => sum + hitPoints, 0);
    if (place < 0 || needed > (wrought.rolled.hitPoints ?? 0)) return 'unaffected';
    laySpell(target.id, wrought, { until: null }, world);
    return 'affected';
  },
};

export const IGNITE: Working = {
  takes: ['flammable'],
  roll: ({ caster, choices }, world): Record<string, number> =>
    choices.flammable ? { burningRounds: world.roll(Character, caster, 'effect', 4) } : {},
  touch({ id }, wrought, world) {
    const { damage = 0, burningRounds } = wrought.rolled;
    if (wound(id, { wounds: damage, fire: true }, causeOf(wrought), world) === 0) return 'unaffected';
    if (burningRounds) laySpell(id, wrought, { until: world.now + burningRounds * ROUND }, world);
    return 'affected';
  },
};

export const SUMMON_METEOR: Working = {
  takes: ['outer'],
  check: ({ targets, choices: { outer = [] } }) =>
    outer.every((id) => targets.includes(id))
      ? undefined
      : invalidField('choices.outer', 'must be among the `targets`'),
  touch({ id }, wrought, world) {
    const { damage = 0, outerDamage = 0 } = wrought.rolled;
    wound(
      id,
      { wounds: wrought.choices.outer?.includes(id) ? outerDamage : damage },
      causeOf(wrought),
      world,
    );
    return 'affected';
  },
};
