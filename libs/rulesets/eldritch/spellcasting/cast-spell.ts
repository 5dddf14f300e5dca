import {
  chance,
  defineTimedCommand,
  quantity,
  Refusal,
  refuse,
  Warnings,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { checkStigmaOfCaster } from '../ceremony/stigma.js';
import { Character, knows } from '../characters/character.js';
import { corruptionWarnings } from '../corruption/warnings.js';
import { castingOf } from '../effects/casting.js';
import { effect, EFFECT_ROLLS, timedWorking, type Attempt } from '../effects/manner.js';
import { chanceOfGarbling, garbles, GARBLING_ROLLS } from '../spells/garbling.js';
import { levelOfEffect } from '../spells/mastery.js';
import { corruptionFrom } from '../spells/purpose.js';
import { formOf } from '../spells/reverses.js';
import { spellOf } from '../spells/shade.js';
import type { Spell } from '../spells/spell.js';
import { castingTime, checkNoRitual, planOf, Working, WorkingPlan } from '../spells/working.js';
import { TO_CAST } from '../words/vocabulary.js';
import { CastingReport, SpellCast } from './events.js';
import { slotsAt } from './slots.js';

class CastSpell extends Working {}

const CastingResult = Type.Object({ ...CastingReport.properties, effect });

function checkSpellcaster({ name, kind }: Character): Refusal | undefined {
  if (kind === 'spellcaster') return undefined;
  const noSlots = (wayOut = '') =>
    refuse('not-a-spellcaster', `${name} is no spellcaster, and has no slots.${wayOut}`);
  if (kind === 'ceremonialist') return noSlots(' Perform a ceremony instead.').pointingTo('PerformCeremony');
  return kind === 'spellsinger' ? noSlots(' Sing the spell instead.').pointingTo('SingSpell') : noSlots();
}

function checkSlot(caster: Character, spell: Spell, rules: WorldRules): Refusal | undefined {
  const { name } = caster;
  if (!knows(caster, spell))
    return refuse('not-in-repertoire', `${name} does not know ${spell.name}. Study it first.`).pointingTo(
      'StudySpell',
    );
  const { level, perDay, left } = slotsAt(spell.level, caster, rules);
  if (perDay === 0)
    return refuse('level-too-low', `${name} is too low in level to cast spells of level ${level}.`);
  return left > 0
    ? undefined
    : refuse('no-slot', `${name} has no slot of level ${level} left. Rest.`).pointingTo('Rest');
}

function spendSlot(plan: WorkingPlan, world: RuleContext): Attempt<CastingReport> {
  const { lead, reversed, interrupted, duration } = plan;
  const caster = world.get(Character, lead);
  const spell = spellOf(plan, world);
  const garbled = !interrupted && garbles(caster, world);
  const report: CastingReport = {
    outcome: interrupted || garbled ? 'failure' : 'success',
    ...(garbled && { garbled }),
    spell: spell.id,
    reversed,
    slot: spell.level,
    slotsLeft: Math.max(0, slotsAt(spell.level, caster, world.rules).left - 1),
    effectLevel: levelOfEffect(caster, spell, world),
    duration,
    place: caster.residence?.place ?? null,
  };
  const casting = report.outcome === 'success' ? castingOf(plan, report.effectLevel, world) : null;
  world.record(Character, lead, SpellCast({ ...report, ...(casting && { effect: casting.report }) }));
  return { report, casting };
}

const fromSlot = timedWorking({
  aim(command: CastSpell, world): WorkingPlan | Refusal {
    const caster = world.get(Character, command.character);
    const form = checkSpellcaster(caster) ?? checkStigmaOfCaster(caster) ?? formOf(command, world);
    if (form instanceof Refusal) return form;
    return checkNoRitual(form.spell) ?? planOf(command, form, castingTime(form, world.rules));
  },
  permit: (plan, world) => checkSlot(world.get(Character, plan.lead), spellOf(plan, world), world.rules),
  throw: spendSlot,
  limitedAs: 'casting',
  cause: 'casting',
});

export const castSpell = defineTimedCommand({
  name: 'CastSpell',
  summary: 'Casts a spell of the repertoire, for a slot of its level.',
  presentation: {
    title: 'Cast a spell',
    topic: 'Casting',
    keywords: 'magic slot',
    use: 'often',
    startsFrom: { character: { kind: 'spellcaster' }, spell: { ritual: false } },
    headlines: [
      ['The spell is cast', 'good', { outcome: 'success' }],
      ['The spell is garbled', 'warn', { garbled: true }],
      ['The spell is wasted', 'warn'],
    ],
    leads: ['spell', 'effect', 'slotsLeft'],
  },
  role: 'player',
  body: CastSpell,
  doing: 'casting a spell',
  withSpell: { doing: 'casting' },
  needs: TO_CAST,
  rolls: { ...GARBLING_ROLLS, ...EFFECT_ROLLS },
  plan: WorkingPlan,
  result: CastingResult,
  odds: {
    schema: Type.Object({
      success: chance('It takes no throw, but the deaf may garble it', { tone: 'good', extreme: 'best' }),
      duration: quantity('span'),
      warnings: Warnings,
    }),
    of(plan, world) {
      const caster = world.get(Character, plan.lead);
      const spell = spellOf(plan, world);
      const isLast = slotsAt(spell.level, caster, world.rules).left === 1;
      const warnings = [
        ...(isLast ? [`It spends the last slot of level ${spell.level}.`] : []),
        ...corruptionWarnings(caster, corruptionFrom(plan, world)),
      ];
      const success = plan.interrupted ? 0 : 1 - chanceOfGarbling(caster, world.rules);
      return { success, duration: plan.duration, warnings };
    },
  },

  ...fromSlot,
});
