import { sameName, type RuleContext } from '@leyline/kernel/public';
import { countAt, sumOf } from '@leyline/mechanics';
import { effects } from '../effects/effects.js';
import { makeThrow, type Trial } from '../effects/throws.js';
import { AilmentCured, CureFailed } from '../health/ailments.js';
import { wound } from '../health/harm.js';
import { changeLoss, type LossCause } from '../health/losses.js';
import { Character, type Ailment } from '../sheet/character.js';
import { spellsOn } from '../sheet/effect.js';
import { rollName, type DeedOf, type Sequel } from '../spells/deeds.js';
import { scaleOf, type Might } from '../spells/measure.js';
import type { Casting } from './aim.js';
import type { DeedRule } from './rule.js';

/** A deed that is done at once, as a spell takes effect or later. */
type Instant = Extract<Sequel, { kind: 'harm' | 'heal' | 'cure' }>;

interface Source {
  readonly spell: string;
  readonly might: Might;
  /** Of the deed's dice. */
  readonly faces: readonly number[];
  /** What a save has left of its damage. */
  readonly percent?: number;
}

/** Says whether it changed anything. */
export function doAtOnce(
  deed: Instant,
  id: string,
  { spell, might, faces, percent }: Source,
  world: RuleContext,
): boolean {
  if (deed.kind === 'cure') {
    const cured = spellsOn(world.get(Character, id)).filter(({ condition = '' }) =>
      deed.conditions.includes(condition),
    );
    return cured.filter((effect) => effects.end(id, effect, { ending: 'ended' }, world)).length > 0;
  }
  const cause: LossCause = { cause: 'spell', spell };
  const amount = { faces, plus: countAt(deed.plus ?? 0, scaleOf(might)) };
  if (deed.kind === 'harm')
    return wound(id, { ...amount, circumstances: deed.by ?? [], percent }, cause, world) > 0;
  const { losses = ['wounds'], dice, plus } = deed;
  const points = (dice ?? plus) === undefined ? Infinity : Math.max(0, sumOf(amount));
  return losses.filter((loss) => changeLoss(id, loss, -points, cause, world) !== 0).length > 0;
}

export const AT_ONCE: DeedRule<DeedOf<Instant['kind']>> = {
  apply(deed, { character, saved }, worked, world) {
    const faces = ('dice' in deed && worked.faces.get(rollName(deed))) || [];
    const percent = saved && deed.kind === 'harm' && deed.halvedBySave ? 50 : 100;
    return doAtOnce(deed, character, { spell: worked.spell.id, might: worked, faces, percent }, world);
  },
};

/** The ailment that a deed would work on: the mildest, and one at which a spell has failed only if there is no other. */
export function treatable(
  deed: DeedOf<'treat'>,
  { ailments }: Character,
  { spell, choices }: Casting,
): Ailment | undefined {
  return ailments
    .filter(
      ({ kind, incurable }) =>
        deed.ailments.includes(kind) || (incurable && deed.ailments.includes('incurable')),
    )
    .filter(
      ({ name, failedAtLevel = 0 }) => failedAtLevel < spell.level && sameName(name, choices.ailment ?? name),
    )
    .toSorted(
      (one, other) => Number(one.incurable) - Number(other.incurable) || one.severity - other.severity,
    )[0];
}

export const TREAT: DeedRule<DeedOf<'treat'>> = {
  takes: ({ chosen }) => (chosen ? ['ailment'] : []),
  apply(deed, { character: id }, worked, world) {
    const name = treatable(deed, world.get(Character, id), worked)?.name;
    if (name === undefined) return false;
    const { passed } = makeThrow(id, 'cure', cureTrial(worked), world);
    world.record(
      Character,
      id,
      passed ? AilmentCured({ name }) : CureFailed({ name, level: worked.spell.level }),
    );
    return passed;
  },
};

export function cureTrial({ saveDc, choices }: Casting): Trial {
  return { ability: 'spirit', dc: saveDc, bonus: choices.saveBonus };
}
