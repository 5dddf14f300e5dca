import { pickFields, ROUND, type RuleContext } from '@leyline/kernel/public';
import {
  basicDeedRules,
  blowOf,
  circumstancesOf,
  damageFrom,
  DEED_ROLLS,
  isLaid,
  takeEffect,
  effectLifecycle,
  type Casting,
  type Fate,
  type CastingRules,
  type DeedSource,
} from '@leyline/mechanics';
import { effects, influencesOn, isShelled } from '../effects/effects.js';
import { rollSave, saveOf } from '../effects/saves.js';
import { SpellTookEffect } from '../effects/working-events.js';
import { staveOffDecay } from '../endurance/decay.js';
import { DamageHealed, die, wound } from '../endurance/wounds.js';
import { turns } from '../options.js';
import { Character, MOST_HIT_POINTS } from '../sheet/character.js';
import { isWorking, NEXT_PHASE, type Borne, type Phase, type Working } from '../sheet/effect.js';
import { Spell, Upkeep, upkeepOf, type BattleDeed } from '../spells/spell.js';
import { disturb, enterPhase } from '../workings/phases.js';
import { detect } from './detection.js';
import { energyOf } from './particulars.js';

/** The dice of a spell as it takes effect. */
export const EFFECT_ROLLS = {
  save: { title: 'Saving throw', sides: 20 },
  coma: { title: 'Coma', sides: 6, count: 1, rare: true },
  ...DEED_ROLLS,
};

/** Whom a spell is turned on, and in what light they save. */
export interface Aim {
  readonly caster: string;
  readonly spell: string;
  readonly subjects?: string[];
  readonly daylight?: boolean;
}

export interface Cast extends Casting<Character, BattleDeed>, DeedSource {
  readonly deeds: readonly BattleDeed[];
  readonly isSaved: boolean;
  readonly daylight: boolean;
  /** It is abroad on the field already, so no shell about its caster holds it in. */
  readonly isAbroad?: boolean;
}

function castOf(
  { caster: id, spell: spellId, subjects = [], daylight = false }: Aim,
  world: RuleContext,
): Cast {
  const [caster, spell] = [world.get(Character, id), world.get(Spell, spellId)];
  const deeds = spell.effects.filter((deed) => deed.kind !== 'sustain');
  return {
    caster: id,
    spell: spellId,
    level: caster.level,
    subjects,
    spellLevel: spell.level,
    circumstances: [...circumstancesOf(deeds), energyOf(spell, caster)],
    deeds,
    leavesToJudge: spell.leftToJudge !== null,
    seconds: spell.turns ? turns(spell.turns, world.rules) : null,
    turn: turns(1, world.rules),
    isSaved: spell.save,
    daylight,
  };
}

const basic = basicDeedRules<Borne>(effects, {
  harm: (id, blow, world) => wound(id, blow, 'spell', world),
  heal(id, most, world) {
    const points = Math.min(most, world.get(Character, id).damage);
    world.record(Character, id, DamageHealed({ points, cause: 'magical-healing' }));
    return staveOffDecay(id, world) || points > 0;
  },
});

const isAlive = (id: string, world: RuleContext) => world.get(Character, id).diedAt === null;

function apply(
  deed: BattleDeed,
  to: Pick<Fate, 'character' | 'saved'>,
  cast: Cast,
  world: RuleContext,
): boolean {
  const { character: id } = to;
  const { caster, circumstances, sustainedBy } = cast;
  if (!isAlive(id, world)) return false;
  switch (deed.kind) {
    case 'detect':
      detect(id, cast, world);
      return false;
    case 'slay':
    case 'hurl': {
      const isImmune =
        damageFrom(influencesOn(world.get(Character, id)), blowOf(MOST_HIT_POINTS, ...circumstances)) === 0;
      if (!isImmune) die(id, world);
      return !isImmune;
    }
    case 'harm': {
      const isHarmed = basic.apply(deed, to, cast, world);
      if (id !== caster && isAlive(id, world)) disturb(id, 'attacked', world);
      return isHarmed;
    }
    case 'lay': {
      // Its own deeds may have felled its caster, and so broken it.
      const isBroken =
        sustainedBy !== undefined &&
        !deed.lasts &&
        !effects.borneBy(caster, world).some(({ number }) => number === sustainedBy);
      return !isBroken && basic.apply(deed, to, cast, world);
    }
    case 'heal':
    case 'cure':
      return basic.apply(deed, to, cast, world);
  }
}

export const magic: CastingRules<Character, BattleDeed, Cast> = {
  effects,
  reaches(_, subject, { caster, isAbroad }, world) {
    const isHeldIn = !isAbroad && isShelled(world.get(Character, caster));
    return subject.diedAt === null && (subject.id === caster || !(isHeldIn || isShelled(subject)));
  },
  save: (id, { isSaved, daylight, circumstances }, world) =>
    isSaved ? rollSave(id, saveOf(world.get(Character, id), daylight, circumstances), world).saved : null,
  apply,
};

/** A spell that has been cast, whatever the roll made of it. */
export type Loosed = Aim & Pick<Working, 'element' | 'dismissible'>;

function workingOf({ caster, spell, element, dismissible, subjects = [], daylight }: Loosed, number: number) {
  return { number, spell, caster, element, dismissible, ...(subjects.length > 0 && { subjects, daylight }) };
}

export function delay(loosed: Loosed, world: RuleContext): void {
  const working = workingOf(loosed, effects.nextNumber(loosed.caster, loosed, world));
  effects.begin(loosed.caster, { ...working, phase: 'delayed', until: world.now + ROUND }, world);
}

/** Puts a spell in effect on its caster's sheet, and gives what is left for it to do. */
export function takeHold(loosed: Loosed, world: RuleContext, delayedAs?: number): Cast {
  const cast = castOf(loosed, world);
  const spell = world.get(Spell, loosed.spell);
  if (spell.turns === 0) {
    world.record(
      Character,
      cast.caster,
      SpellTookEffect({ number: delayedAs ?? 0, spell: spell.id, effect: null }),
    );
    return cast;
  }
  const number = delayedAs ?? effects.nextNumber(loosed.caster, loosed, world);
  const upkeep = pickFields(Upkeep, upkeepOf(spell) ?? {});
  const [phase, seconds]: [Phase, number | null] =
    upkeep.behaves === 'gradual' ? ['gathering', turns(1, world.rules)] : ['active', cast.seconds];
  const until = seconds === null ? null : world.now + seconds;
  effects.begin(cast.caster, { ...workingOf(loosed, number), ...upkeep, phase, until }, world);
  return { ...cast, sustainedBy: number };
}

/** Does to these subjects what a spell does to any, and nothing on the sheet of its caster. */
export function strike(aim: Aim, world: RuleContext): Fate[] {
  const cast = castOf(aim, world);
  const deeds = cast.deeds.filter((deed) => deed.on !== 'caster');
  return takeEffect(magic, { ...cast, deeds, isAbroad: true }, world);
}

function advance(working: Working, world: RuleContext): void {
  const next = NEXT_PHASE[working.phase];
  if (next) enterPhase(working.caster, working, next, world);
  else takeEffect(magic, takeHold(working, world, working.number), world);
}

export const unfoldingEffects = effectLifecycle(effects, (deed, id, effect, world) => {
  if (deed.kind === 'advance') {
    if (isWorking(effect)) advance(effect, world);
  } else if (isLaid(effect) && isAlive(id, world)) basic.perform(deed, id, effect.level, world);
});
