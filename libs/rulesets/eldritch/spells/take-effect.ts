import { idOf, nullable, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { applyChanges } from '../effects/apply-changes.js';
import { Outcome } from '../effects/outcome.js';
import { LARGEST_DIE, MISHAP_ROLLS } from '../words/rolls.js';
import { CastingReport, reportCasting, SPELL_ROLLS, type SpellRoll } from './descriptions/index.js';
import { SpellTookEffect } from './events.js';
import { countUse } from './limit-of-use.js';
import { isElementalist, masteryOverSaves } from './mastery.js';
import { Spell } from './spell.js';
import type { AimedPlan, Manner } from './working.js';

/** The dice of any command that lets a spell take effect. A wound may break off a ceremony, and so bring a mishap. */
export const EFFECT_ROLLS = {
  ...SPELL_ROLLS,
  damage: LARGEST_DIE,
  healing: LARGEST_DIE,
  effect: 100,
  ...MISHAP_ROLLS,
};

/** What a spell did. */
export const SpellEffect = Type.Object({
  spell: idOf(Spell),
  ...CastingReport.properties,
  ...Outcome.properties,
  countsUntil: nullable(Type.Integer(), { description: 'Until when it counts against a limit of use' }),
});
export type SpellEffect = Static<typeof SpellEffect>;

/** The field of a command's result. */
export const effect = nullable(SpellEffect, { description: 'Null unless the magic worked' });

function reportOf(plan: AimedPlan, level: number, world: Scene, onDie?: () => void): CastingReport {
  const { lead, reversed, option, missingSenses } = plan;
  const caster = world.get(Character, lead);
  const spell = world.get(Spell, plan.spell);
  const roll = (purpose: SpellRoll, sides: number) => {
    onDie?.();
    const bonus = purpose === 'damage' && isElementalist(caster, spell) ? 1 : 0;
    return world.roll(Character, lead, purpose, sides) + bonus;
  };
  const savePenalty = (versus: string) => masteryOverSaves(caster, spell, versus);
  const { calendar } = world.rules;
  return reportCasting({ spell, reversed, option, missingSenses, level, calendar, savePenalty }, roll);
}

/**
 * Works out what a success does, and rolls its dice for the lead. Put it in the lead's next event, as the field
 * `effect` (`recordedEffect`), and then hand it to `takeEffect`: the spell then needs no event of its own.
 */
export function workOut(plan: AimedPlan, level: number, world: Scene): CastingReport {
  return reportOf(plan, level, world);
}

function workOutAndRecord(plan: AimedPlan, level: number, world: Scene): CastingReport {
  let dice = 0;
  const effect = reportOf(plan, level, world, () => dice++);
  if (dice > 0) world.record(Character, plan.lead, SpellTookEffect({ spell: plan.spell, effect }));
  return effect;
}

/** A spell's effect from any source, such as an item or a ritual. It counts against no limit of use. */
export function releaseSpell(
  plan: AimedPlan,
  level: number,
  world: Scene,
  report = workOutAndRecord(plan, level, world),
): SpellEffect {
  const outcome = applyChanges({ plan, spell: world.get(Spell, plan.spell), report, world }, false);
  return { spell: plan.spell, ...report, ...outcome, countsUntil: null };
}

/**
 * Every ceremony, casting and song that succeeds ends here, after its own event and before its corruption.
 * Whatever a spell does, in whichever manner it was worked, belongs in this one place.
 */
export function takeEffect(
  plan: AimedPlan,
  manner: Manner,
  level: number,
  world: Scene,
  report = workOutAndRecord(plan, level, world),
): SpellEffect {
  const countsUntil = countUse(plan.lead, world.get(Spell, plan.spell), manner, world);
  return { ...releaseSpell(plan, level, world, report), countsUntil };
}
