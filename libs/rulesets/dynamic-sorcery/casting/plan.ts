import {
  field,
  hinted,
  idOf,
  modifiersOf,
  nullable,
  oneOf,
  optional,
  quantity,
  Refusal,
  refuse,
  totalOf,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import type { Challenge } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { checkTrained, testOf } from '../effects/checks.js';
import { checkAim, namedIn, Subjects, type Working } from '../magic/magic.js';
import { Character } from '../sheet/character.js';
import { dcFor, energyFor, Spell } from '../spells/spell.js';
import { strainOf } from './overcasting.js';

export const METHODS = ['dynamic', 'hanging', 'charging', 'memorizing', 'ritual'] as const;

/** One casting by any method, as it was settled when it began. */
export const CastingPlan = Type.Object({
  caster: idOf(Character),
  spell: idOf(Spell),
  method: oneOf(METHODS),
  dc: Type.Integer(),
  energy: Type.Integer(),
  duration: quantity('span'),
  taken: nullable(Type.Integer(), { description: 'The 10 or 20 that stands in for the die' }),
  extraTime: Type.Integer(),
  overcastWounds: Type.Integer(),
  ownEnergy: Type.Boolean(),
  subjects: Subjects,
});
export type CastingPlan = Static<typeof CastingPlan>;

/** With what assistants add to its check. */
export type Aided = CastingPlan & { readonly aid?: number };

export class CastingBody extends withFields({
  character: field.actor,
  spell: field.refByName(Spell),
  ownEnergy: hinted(optional(field.flag, 'Pay with health, and spare any stored energy'), {
    title: 'Pay with own health',
    rare: true,
  }),
}) {}

interface Terms
  extends Pick<CastingPlan, 'method' | 'duration'>, Partial<Pick<CastingPlan, 'taken' | 'extraTime'>> {
  readonly energyTimes?: number;
  /** It need not be known, and its DC is that of half its level. */
  readonly fromBook?: boolean;
}

export function planCasting(
  command: Pick<CastingBody, 'character' | 'spell' | 'ownEnergy'> & Pick<Working, 'subjects'>,
  terms: Terms,
  world: RuleContext,
): CastingPlan | Refusal {
  const caster = world.get(Character, command.character);
  const spell = world.get(Spell, command.spell);
  const { method, duration, taken = null, extraTime = 0, energyTimes = 1, fromBook = false } = terms;
  const strain = checkTrained(caster, 'spellcraft') ?? strainOf(caster, spell, world.rules);
  if (strain instanceof Refusal) return strain;
  if (!fromBook && !caster.spells.includes(spell.id)) {
    return refuse(
      'not-in-repertoire',
      `${caster.name} does not know ${spell.name}. Learn it first.`,
    ).pointingTo('LearnSpell');
  }
  const plan = {
    caster: caster.id,
    spell: spell.id,
    method,
    dc: dcFor(fromBook ? Math.floor(spell.level / 2) : spell.level) + strain.extraDc,
    energy: energyFor(spell.level) * energyTimes * strain.energyTimes,
    duration,
    taken,
    extraTime,
    overcastWounds: strain.hitPoints,
    ownEnergy: command.ownEnergy ?? false,
    ...namedIn(command),
  };
  return checkAim({ ...plan, effectLevel: caster.castingLevel }, world) ?? plan;
}

export function castingTest(
  { caster, method, dc, extraTime, aid = 0 }: Aided,
  world: RuleContext,
): Challenge {
  const circumstances = ['casting', method];
  const { modifiers } = testOf(world.get(Character, caster), 'spellcraft', dc, world.rules, circumstances);
  const helps = modifiersOf({ 'extra-time': extraTime, assistants: aid });
  return { dc, modifiers: [...modifiers, ...helps], failsUpTo: 1 };
}

/** No one takes 10 or 20 on a check that is then sure to fail. */
export function checkWithinReach(casting: Aided, world: RuleContext): Refusal | undefined {
  const { taken, dc } = casting;
  const best = (taken ?? Infinity) + totalOf(castingTest(casting, world).modifiers);
  if (best >= dc) return undefined;
  const wayOut =
    casting.method === 'ritual' ? 'Bring more assistants.' : 'Send takeTen: false to roll, or use a ritual.';
  return refuse('beyond-reach', `The check would come to ${best} at best, against DC ${dc}. ${wayOut}`);
}
