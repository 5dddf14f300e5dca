import { counted, idOf, refuse, type Refusal, type RuleContext } from '@leyline/kernel/public';
import {
  basicDeedRules,
  checkHostility,
  checkSubjects,
  circumstancesOf,
  countAt,
  DEED_ROLLS,
  harms,
  isLaid,
  effectLifecycle,
  type BasicDeed,
  type Casting,
  type DeedSource,
  type CastingRules,
} from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { saves } from '../effects/checks.js';
import { effects } from '../effects/effects.js';
import { heal, wound } from '../health/health.js';
import { Character, has } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';

/** The dice of a spell as it takes effect. */
export const EFFECT_ROLLS = {
  will: { title: 'Will save', sides: 20 },
  fortitude: { title: 'Fortitude save', sides: 20 },
  reflex: { title: 'Reflex save', sides: 20 },
  retain: { title: 'Save to keep memorized spells', sides: 20, rare: true },
  ...DEED_ROLLS,
};

/** A spell on its way to its subjects, from whatever held it. */
export interface Working {
  /** Who sets it off, which need not be who stored it. */
  readonly caster: string;
  readonly spell: string;
  readonly effectLevel: number;
  readonly subjects?: readonly string[];
}

export interface Cast extends Casting<Character, BasicDeed>, DeedSource {
  readonly deeds: readonly BasicDeed[];
  readonly save: Spell['save'];
  readonly saveDc: number;
}

function mostSubjectsOf({ mostSubjects }: Spell, level: number): number | undefined {
  return mostSubjects === null ? undefined : Math.max(1, countAt(mostSubjects, { level }));
}

export function castOf(
  { caster, spell: id, effectLevel: level, subjects = [] }: Working,
  world: RuleContext,
): Cast {
  const spell = world.get(Spell, id);
  return {
    caster,
    spell: id,
    level,
    subjects,
    mostSubjects: mostSubjectsOf(spell, level),
    spellLevel: spell.level,
    circumstances: circumstancesOf(spell.effects),
    deeds: spell.effects,
    leavesToJudge: spell.leftToJudge !== null,
    seconds: null,
    save: spell.save,
    saveDc: countAt(spell.saveDc ?? 10 + spell.level, { level }),
  };
}

export function checkAim(
  { caster, spell: id, effectLevel, subjects = [] }: Working,
  world: RuleContext,
): Refusal | undefined {
  const spell = world.get(Spell, id);
  const most = mostSubjectsOf(spell, effectLevel) ?? Infinity;
  if (subjects.length > most)
    return refuse('too-many-subjects', `${spell.name} reaches ${counted(most, 'subject')}. Name fewer.`);
  const isHostile = spell.save !== null || spell.effects.some((deed) => deed.on !== 'caster' && harms(deed));
  return (
    (isHostile ? checkHostility(spell, subjects, world) : undefined) ??
    checkSubjects(subjects, world.get(Character, caster), world)
  );
}

const { perform, apply } = basicDeedRules(effects, {
  harm: (id, blow, world) => wound(id, blow, 'spell', world),
  heal,
});

export const magic: CastingRules<Character, BasicDeed, Cast> = {
  effects,
  reaches: (_, subject) => !has(subject, 'dead'),
  save: (id, { save, saveDc, circumstances }, world) => save && saves(id, save, saveDc, world, circumstances),
  apply: (deed, to, cast, world) =>
    !has(world.get(Character, to.character), 'dead') && apply(deed, to, cast, world),
};

export const unfoldingEffects = effectLifecycle(effects, (deed, id, effect, world) => {
  if (isLaid(effect) && !has(world.get(Character, id), 'dead')) perform(deed, id, effect.level, world);
});

/** For an event or a plan. */
export const Subjects = Type.Optional(
  Type.Array(idOf(Character), { description: 'Those whom it is cast on' }),
);

export function namedIn({ subjects = [] }: Pick<Working, 'subjects'>): { subjects?: string[] } {
  return subjects.length > 0 ? { subjects: [...subjects] } : {};
}
