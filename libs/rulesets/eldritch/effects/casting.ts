import type { RuleContext } from '@leyline/kernel/public';
import {
  diceFor,
  rollSeconds,
  scoreWith,
  type Casting as AnyCasting,
  type Period,
  type Quota,
} from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import { effects, inLight } from '../conditions/effects.js';
import type { Given } from '../conditions/spellward.js';
import {
  figureIn,
  QUOTA_FIGURES,
  reportCasting,
  type Blows,
  type CastingReport,
  type SpellRoll,
} from '../spells/descriptions/index.js';
import type { Deed } from '../spells/doing/deeds.js';
import { formIn, type Form } from '../spells/doing/doing.js';
import type { Save } from '../spells/doing/terms.js';
import { SpellTookEffect } from '../spells/events.js';
import { isElementalist, masteryOverSaves } from '../spells/mastery.js';
import { Spell } from '../spells/spell.js';
import type { AimedPlan } from '../spells/working.js';
import { ELEMENTS } from '../words/magic.js';
import { asWorked } from './as-worked.js';
import type { Outcome } from './outcome.js';

/** What deeds have done so far, for later deeds and for the reply. */
interface Tally {
  readonly points: Map<string, { damage?: number; healing?: number }>;
  /** The effects that it has begun. */
  readonly laid: { readonly deed: Deed; readonly bearer: string; readonly number: number }[];
  /** Those whom a swap of bodies has reached, and then whether it took them. */
  readonly swapping: string[];
  hasSwapped: boolean;
  /** What spellwards have given against the save, and against each deed. */
  readonly warded: Map<Deed | 'save', Given>;
  /** Those from whom a spellward has turned the whole of a blow, and so what comes with it. */
  readonly unscathed: Set<string>;
  readonly learned: Omit<Outcome, 'subjects'>;
}

/** A spell as it takes effect. */
export interface Casting extends AnyCasting<Character, Deed> {
  readonly plan: AimedPlan;
  readonly spell: Spell;
  readonly form: Form;
  readonly report: CastingReport;
  /** The dice of the deeds that were rolled once for all. */
  readonly rolled: ReadonlyMap<Deed, Blows | undefined>;
  /** What each of its blows is, besides the type of its damage. */
  readonly nature: readonly string[];
  readonly tally: Tally;
  readonly world: RuleContext;
}

/** Ruling: a character's level is its Hit Dice. */
export function hitDiceOf(character: Character): number {
  const { undeath, level } = character;
  return scoreWith(effects.influencesBorne(character), 'hitDice', undeath?.hitDice ?? level);
}

function quotaOf(
  { quota, fewestFirst }: Form,
  report: CastingReport,
  { subjects }: AimedPlan,
): Quota<Character> | undefined {
  if (!quota && !fewestFirst) return undefined;
  return {
    total: (quota && figureIn(report, QUOTA_FIGURES[quota.of])) ?? Infinity,
    sizeOf(subject) {
      const size =
        quota?.of === 'hit-points' ? Math.max(1, subject.hitPoints ?? 0) : Math.max(0.5, hitDiceOf(subject));
      if (size <= (quota?.orOneAbove ?? size)) return size;
      return subjects?.length === 1 ? 0 : Infinity;
    },
    smallestFirst: fewestFirst,
  };
}

function reportOf(plan: AimedPlan, spell: Spell, form: Form, level: number, world: RuleContext) {
  const { lead, reversed, missingSenses, subjects } = plan;
  const caster = world.get(Character, lead);
  const roll = (purpose: SpellRoll, sides: number) =>
    world.roll(Character, lead, purpose, sides) +
    (purpose === 'damage' && isElementalist(caster, spell) ? 1 : 0);
  const saveBonus = ({ versus, modifierIfAlone = 0 }: Save) =>
    (subjects?.length === 1 ? modifierIfAlone : 0) - masteryOverSaves(caster, spell, versus);
  const { calendar } = world.rules;
  return reportCasting({ spell, form, reversed, level, calendar, missingSenses, saveBonus }, roll);
}

/**
 * Works out what a success does, and rolls its dice for the lead. The lead's next event must hold the `report`.
 * A deed that waits to be set off is done only if it `isSetOff`.
 */
export function castingOf(plan: AimedPlan, level: number, world: RuleContext, isSetOff = false): Casting {
  const spell = world.get(Spell, plan.spell);
  const written = formIn(spell, plan);
  const form = { ...written, deeds: written.deeds.map((deed) => asWorked(deed, plan, spell, level, world)) };
  const { report, rolled } = reportOf(plan, spell, form, level, world);
  const deeds = form.deeds.filter(({ triggered }) =>
    triggered === false ? !(isSetOff && plan.subjects) : isSetOff || !triggered,
  );
  // A spell of fire need not burn: only a deed says what its damage is.
  const types = spell.types.filter((type) => !ELEMENTS.some((element) => element === type));
  const nature = ['spell', ...types, ...(form.is ?? [])];
  const isAimed = form.deeds.length === 0 || (form.save ?? form.targets) !== undefined;
  return {
    caster: plan.lead,
    spellLevel: spell.level,
    circumstances: [
      ...nature,
      ...deeds.flatMap((deed) => (deed.kind === 'harm' && deed.by) || []),
      ...(form.save?.versus === 'poison' ? ['poison'] : []),
      ...(report.illusion ? ['disbelief'] : []),
      ...inLight(plan.sunlight),
    ],
    deeds,
    leavesToJudge: spell.leftToJudge !== null && isAimed && deeds.length === form.deeds.length,
    subjects: plan.subjects ?? [],
    mostSubjects: report.targets ?? undefined,
    quota: quotaOf(form, report, plan),
    plan,
    spell,
    form,
    report,
    rolled,
    nature,
    tally: {
      points: new Map(),
      laid: [],
      swapping: [],
      hasSwapped: false,
      warded: new Map(),
      unscathed: new Set(),
      learned: {},
    },
    world,
  };
}

/** For a manner that has no event of its own to hold the report. */
export function recorded(casting: Casting): Casting {
  const { caster, spell, report, world } = casting;
  world.record(Character, caster, SpellTookEffect({ spell: spell.id, effect: report }));
  return casting;
}

export function givenAgainst(threat: Deed | 'save', { tally: { warded } }: Casting): Given {
  const given = warded.get(threat) ?? new Map<string, number>();
  warded.set(threat, given);
  return given;
}

export function causeOf({ spell }: Casting) {
  return { cause: 'spell', spell: spell.id } as const;
}

/** The character's next event records any dice. */
export function secondsOf(period: Period, id: string, { report, world }: Casting): number {
  return rollSeconds(period, report, diceFor(Character, id, 'effect', world), world.rules.calendar);
}

/** Null if no clock ends the spell. What an instantaneous one leaves behind lasts until it is cured. */
export function spellSeconds({ report }: Casting): number | null {
  return report.duration?.seconds || null;
}
