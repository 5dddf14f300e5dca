import {
  counted,
  field,
  invalidField,
  optional,
  plays,
  Refusal,
  refuse,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import {
  castingBy,
  checkConsent,
  countAt,
  D20,
  Fate,
  type Casting,
  type CastingRules,
  type Manner,
} from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { effects } from '../effects/effects.js';
import { Character } from '../sheet/character.js';
import type { Potency } from '../sheet/effect.js';
import { isDead } from '../sheet/hit-points.js';
import { modifierOf } from '../sheet/scores.js';
import { spellName } from '../spells/catalogue.js';
import type { Deed } from '../spells/deeds.js';
import { leftToJudgeIn, Spell, Terms } from '../spells/spell.js';
import type { Ability } from '../terms/abilities.js';
import { readied, type Doing } from './deeds.js';
import { saveAgainst } from './saves.js';

const MOST_TARGETS = 100;

/** The `rolls` of a command that works a spell. */
export const SPELL_DICE = {
  amount: { title: 'Spell’s effect', sides: 100 },
  save: { title: 'Saving throw', sides: D20 },
  absorb: { title: 'Damage absorbed', sides: 100, rare: true },
};

export class SpellBody extends withFields({
  character: field.actor,
  spell: spellName,
  targets: optional(
    field.listOf(field.ref(Character), MOST_TARGETS),
    'Those whom it touches, hits or catches in its area',
  ),
}) {}

/** A spell that is about to be worked, in whichever manner. */
export interface Working {
  readonly caster: string;
  readonly spell: Spell;
  readonly spellLevel: number;
  readonly targets: string[];
  readonly potency: Potency;
}

/** The spell at a level, from a caster whose save DC rests on `ability`. */
export function workingOf(
  { character, spell: id, targets = [] }: Pick<SpellBody, 'character' | 'spell' | 'targets'>,
  { spellLevel, casterLevel, ability }: { spellLevel: number; casterLevel: number; ability: Ability },
  world: RuleContext,
): Working {
  const spell = world.get(Spell, id);
  const saveDc = 10 + spellLevel + modifierOf(world.get(Character, character), ability);
  return {
    caster: character,
    spell,
    spellLevel,
    targets,
    potency: { casterLevel, save: spell.save, saveDc },
  };
}

/** Whether a blow lands on another's character is a fact of the world, and so is the Judge's to state. */
export function checkTargets(
  { caster, spell, targets, potency }: Working,
  world: RuleContext,
  hindrance?: (target: string) => Refusal | undefined,
): Refusal | undefined {
  if (new Set(targets).size < targets.length) return invalidField('targets', 'must name no one twice');
  const most = countAt(spell.mostTargets ?? MOST_TARGETS, { level: potency.casterLevel });
  if (targets.length > most)
    return refuse('too-many-targets', `${spell.name} takes ${counted(most, 'target')} at most. Name fewer.`);
  if (spell.effects.length > 0 && !spell.harmless && !targets.every((id) => plays(world.caller, id)))
    return refuse('forbidden', `Only a Judge may aim ${spell.name} at another’s character.`);
  return targets
    .map((id) => checkConsent(id, world.get(Character, caster), world, { hindrance: () => hindrance?.(id) }))
    .find((refusal) => refusal !== undefined);
}

type Done = Deed & { readonly doTo: Doing };

interface Cast extends Casting<Character, Done> {
  readonly working: Working;
}

/** Rolls the spell's dice, so a manner calls it just before it records the casting. */
export function castOf(working: Working, world: RuleContext): Cast {
  const { caster, spell, spellLevel, targets, potency } = working;
  const { id, name, harmless, hitDice } = spell;
  const hasEffect = targets.length > 0 || spell.effects.every(({ on }) => on === 'caster');
  const deeds = (hasEffect ? spell.effects : []).map((deed, part) => ({
    ...deed,
    doTo: readied(deed, { spell: id, name, caster, part, harmless, potency }, caster, world),
  }));
  const kinds = deeds.flatMap((deed) =>
    deed.kind === 'slay' ? 'death' : deed.kind === 'harm' ? (deed.by ?? []) : [],
  );
  return {
    working,
    caster,
    spellLevel,
    deeds,
    subjects: targets,
    circumstances: ['spell', ...kinds],
    leavesToJudge: leftToJudgeIn(spell) !== null,
    ...(hitDice !== null && { quota: { total: hitDice, sizeOf: ({ level }) => level, smallestFirst: true } }),
  };
}

const magic: CastingRules<Character, Done, Cast> = {
  effects,
  reaches: (_, subject) => !isDead(subject),
  save: (id, { working, circumstances }, world) =>
    saveAgainst(id, working.spell.id, working.potency, circumstances, world),
  // An earlier deed of the same spell may have killed.
  apply: ({ doTo }, { character, saved }, _, world) =>
    !isDead(world.get(Character, character)) && doTo(character, saved),
};

/** What the reply to every manner of casting adds to its own. */
export const Outcome = Type.Object({ subjects: Type.Array(Fate), leftToJudge: Terms.properties.leftToJudge });

/** A command's `decide`, for a manner whose throw gives the rest of the reply. */
export function decidedBy<Body, Plan extends Pick<Working, 'spell'>, Reply extends object>(
  manner: Manner<Body, Plan, { casting: Cast | null; reply: Reply }>,
): (command: Body, world: RuleContext) => (Reply & Static<typeof Outcome>) | Refusal {
  const { begin, resolve } = castingBy(magic, manner);
  return (command, world) => {
    const plan = begin(command, world);
    if (plan instanceof Refusal) return plan;
    const { thrown, fates } = resolve(plan, world);
    return { ...thrown.reply, subjects: fates, leftToJudge: thrown.casting && leftToJudgeIn(plan.spell) };
  };
}
