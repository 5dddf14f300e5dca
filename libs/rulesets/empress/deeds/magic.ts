import { invalidField, type Refusal, type RuleContext } from '@leyline/kernel/public';
import type { CastingRules } from '@leyline/mechanics';
import { effects, is } from '../effects/effects.js';
import { makeThrow, type Trial } from '../effects/throws.js';
import { Character } from '../sheet/character.js';
import type { Deed, DeedOf } from '../spells/deeds.js';
import { checkChoices, checkTargets, type Casting } from './aim.js';
import { BANISH } from './banish.js';
import { COUNTER, DISPEL } from './dispelling.js';
import { GATE } from './gate.js';
import { AT_ONCE, TREAT } from './health.js';
import { GATHER, LAY, LEND_SKILL, TRANSFORM } from './lay.js';
import { CHARM } from './lucky-charm.js';
import {
  choicesBehind,
  circumstancesOf,
  deedsCalledFor,
  isMeantFor,
  type DeedRule,
  type WorkedSpell,
} from './rule.js';
import { SEANCE } from './seance.js';

const REJECTION_DC = 20;

const RULES: { readonly [Kind in Deed['kind']]: DeedRule<DeedOf<Kind>> } = {
  harm: AT_ONCE,
  heal: AT_ONCE,
  cure: AT_ONCE,
  lay: LAY,
  select: {},
  treat: TREAT,
  counter: COUNTER,
  dispel: DISPEL,
  banish: BANISH,
  transform: TRANSFORM,
  'lend-skill': LEND_SKILL,
  charm: CHARM,
  gather: GATHER,
  gate: GATE,
  seance: SEANCE,
};

export function ruleOf({ kind }: Deed): DeedRule<Deed> {
  return RULES[kind];
}

export function checkCasting(casting: Casting, world: RuleContext): Refusal | undefined {
  const { spell, targets, choices } = casting;
  const taken = spell.effects.flatMap((deed) => [
    ...(ruleOf(deed).takes?.(deed) ?? []),
    ...choicesBehind(deed),
  ]);
  const isRinged = choices.outer?.every((id) => targets.includes(id)) ?? true;
  return (
    checkChoices(casting, spell.save && !spell.sustained ? [...taken, 'saveBonus'] : taken) ??
    checkTargets(casting, world) ??
    (isRinged ? undefined : invalidField('choices.outer', 'must be among the `targets`')) ??
    deedsCalledFor(casting)
      .map((deed) => ruleOf(deed).check?.(deed, casting, world))
      .find((refusal) => refusal !== undefined)
  );
}

/** The throw by which a target escapes a spell, if it has one. */
export function defenceOf(
  target: Character,
  casting: Casting,
): (Trial & { purpose: 'resist' | 'reject' }) | undefined {
  const { spell, caster, unwilling, saveDc: dc, choices } = casting;
  if (target.id === caster || spell.sustained) return undefined;
  const hostile = spell.aim === 'foe';
  if ((hostile || unwilling) && spell.save) {
    const circumstances = circumstancesOf(deedsCalledFor(casting));
    return { purpose: 'resist', ability: spell.save, dc, bonus: choices.saveBonus, circumstances };
  }
  return !hostile && is(target, 'rejects-spells')
    ? { purpose: 'reject', ability: 'spirit', dc: REJECTION_DC }
    : undefined;
}

export const magic: CastingRules<Character, Deed, WorkedSpell> = {
  effects,
  // A sum of hit points cannot be spent on one whose hit points the game keeps for itself.
  reaches: (deed, subject, worked) =>
    isMeantFor(deed, subject, worked) &&
    (!worked.quota || deed.on === 'caster' || subject.hitPoints !== null),
  save(id, worked, world) {
    if (worked.banished !== undefined) return !worked.banished;
    const defence = defenceOf(world.get(Character, id), worked);
    return defence ? makeThrow(id, defence.purpose, defence, world).passed : null;
  },
  apply: (deed, to, worked, world) => ruleOf(deed).apply?.(deed, to, worked, world) ?? false,
};
