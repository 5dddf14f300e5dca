import {
  assumptionAbout,
  chance,
  idOf,
  objectShowing,
  Warnings,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import type { Casting } from '../deeds/aim.js';
import { cureTrial, treatable } from '../deeds/health.js';
import { defenceOf, ruleOf } from '../deeds/magic.js';
import { canTouch, deedsCalledFor } from '../deeds/rule.js';
import { is } from '../effects/effects.js';
import { afterAThrow, throwOdds } from '../effects/throws.js';
import { Character } from '../sheet/character.js';

export const SpellOdds = objectShowing(['power', 'saveDc', 'success', 'warnings'], {
  power: Type.Integer(),
  saveDc: Type.Integer(),
  success: Type.Optional(
    chance('The caster’s own throw passes: the demon goes, or the gate opens true', {
      tone: 'good',
      extreme: 'best',
    }),
  ),
  targets: Type.Array(
    Type.Object({
      character: idOf(Character),
      resisted: chance('It throws the spell off'),
      cured: Type.Optional(chance('A cure that takes hold succeeds', { tone: 'good' })),
    }),
  ),
  warnings: Warnings,
});

function oddsFor(target: Character, casting: Casting, success: number | undefined) {
  const deeds = deedsCalledFor(casting).filter(
    (deed) => deed.on !== 'caster' && canTouch(deed, target, casting),
  );
  const character = target.id;
  if (deeds.some(({ kind }) => kind === 'banish')) return { character, resisted: 1 - (success ?? 0) };
  const defence = deeds.length > 0 && defenceOf(target, casting);
  const isTreated = deeds.some((deed) => deed.kind === 'treat' && treatable(deed, target, casting));
  const cure = isTreated && {
    cured: throwOdds(defence ? afterAThrow(target) : target, cureTrial(casting)).success,
  };
  return { character, resisted: defence ? throwOdds(target, defence).success : 0, ...cure };
}

export function spellOdds(casting: Casting, world: RuleContext): Static<typeof SpellOdds> {
  const { caster, power, saveDc } = casting;
  if (is(world.get(Character, caster), 'countered')) {
    return { power, saveDc, warnings: ['A Counterspell will undo any spell that takes effect this round.'] };
  }
  const deeds = deedsCalledFor(casting);
  const [success] = deeds.flatMap((deed) => ruleOf(deed).chance?.(deed, casting, world) ?? []);
  const sheets = casting.targets.map((id) => world.get(Character, id));
  const known = sheets.filter(({ id }) => world.knows(Character, id));
  const guessed = deeds.some(({ kind }) => kind === 'banish')
    ? sheets.filter((each) => !known.includes(each))
    : [];
  return {
    power,
    saveDc,
    ...(success !== undefined && { success }),
    targets: known.map((target) => oddsFor(target, casting, success)),
    warnings: guessed.map((target) => assumptionAbout(target, 'a visitor with no modifier to Spirit')),
  };
}
