import {
  chance,
  chanceOf,
  defineTimedCommand,
  field,
  hinted,
  idOf,
  judgeOnly,
  Modifier,
  nullable,
  oneOf,
  optional,
  quantity,
  Refusal,
  ROUND,
  thatApply,
  totalOf,
  Warnings,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { castingBy, checkHostility, checkSubjects, Fates, subjectsField } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Backlash, CORRUPTION_ROLLS, NO_BACKLASH, saveOrCorrupt } from '../corruption/cascade.js';
import { BacklashOdds, backlashOdds } from '../corruption/odds.js';
import { beginCondition } from '../effects/conditions.js';
import { abilitiesOf, isShelled } from '../effects/effects.js';
import { modifiersFor } from '../effects/saves.js';
import { COMA_BELOW, spendCon } from '../endurance/constitution.js';
import { delay, magic, takeHold } from '../magic/magic.js';
import { elementalFor, energyOf, figuresOf } from '../magic/particulars.js';
import { isDaytime } from '../options.js';
import { Character } from '../sheet/character.js';
import { ELEMENTALS } from '../sheet/effect.js';
import { isHostile, Spell } from '../spells/spell.js';
import { TO_WORK_MAGIC } from '../vocabulary.js';
import { complexityRow, outcomeOf, TITLES, type Outcome } from './complexity.js';
import { ComplexityRoll, SpellCast, Subjects } from './events.js';
import { checkReach, checkSpell } from './readiness.js';

const BATTLE_CASTING = 3 * ROUND;
const REST = 6 * ROUND;

class CastSpell extends withFields({
  character: field.actor,
  spell: field.refByName(Spell),
  element: optional(field.word(ELEMENTALS), 'What to conjure. By default, the first that is free'),
  targets: optional(field.integer(1, 100_000), 'How many figures it is cast on'),
  subjects: optional(subjectsField, 'The characters whom it is cast on'),
  daylight: judgeOnly(
    hinted(optional(field.flag, 'Judge: the caster stands in daylight. By default, the clock says'), {
      title: 'In daylight',
      rare: true,
      yesOrNo: true,
    }),
  ),
}) {}

const Plan = Type.Object({
  caster: idOf(Character),
  spell: idOf(Spell),
  element: nullable(oneOf(ELEMENTALS)),
  targets: nullable(Type.Integer()),
  subjects: Subjects,
  daylight: Type.Boolean(),
  duration: quantity('span'),
});
type Plan = Static<typeof Plan>;

function prospects(plan: Plan, world: RuleContext) {
  const caster = world.get(Character, plan.caster);
  const spell = world.get(Spell, plan.spell);
  const { daylight } = plan;
  return {
    caster,
    spell,
    row: complexityRow(caster.level, spell.complexity, world.rules),
    modifiers: modifiersFor(caster, 'complexity', daylight),
    peril: { spell, daylight, cast: plan },
  };
}

function warnings(caster: Character, spell: Spell): string[] {
  const left = abilitiesOf(caster).con - spell.conCost;
  return thatApply([
    spell.battle && left < COMA_BELOW && `CON will fall to ${left}: a coma of 2d6 days.`,
    spell.battle && 'Six rounds of rest must follow, whatever the roll.',
    isShelled(caster) && 'It cannot pass out of the anti-magic shell.',
  ]);
}

function aim(command: CastSpell, world: RuleContext): Plan | Refusal {
  const { character, targets = null, subjects = [], daylight = isDaytime(world) } = command;
  const caster = world.get(Character, character);
  const spell = world.get(Spell, command.spell);
  const element =
    checkSpell(caster, spell) ??
    checkReach(caster, spell, { targets, subjects }) ??
    (isHostile(spell) ? checkHostility(spell, subjects, world) : undefined) ??
    checkSubjects(subjects, caster, world) ??
    elementalFor(caster, spell, command.element);
  if (element instanceof Refusal) return element;
  const duration = spell.battle ? BATTLE_CASTING : ROUND;
  return {
    caster: character,
    spell: spell.id,
    element,
    targets,
    daylight,
    duration,
    ...(subjects.length > 0 && { subjects }),
  };
}

function rollComplexity(plan: Plan, world: RuleContext) {
  const { caster, spell, row, modifiers } = prospects(plan, world);
  const { element, targets, subjects, duration } = plan;
  const roll = world.rollTotal(Character, caster.id, 'complexity', 2, 6);
  const total = roll + totalOf(modifiers);
  const outcome = outcomeOf(total, row);
  const rolled = {
    outcome,
    spell: spell.id,
    title: row.title,
    complexity: spell.complexity,
    roll,
    modifiers,
    total,
    conCost: spell.conCost,
    duration,
    energy: energyOf(spell, caster),
    element,
    targets,
    figures: figuresOf(spell, caster),
  };
  world.record(Character, caster.id, SpellCast({ ...rolled, ...(subjects && { subjects }) }));

  const loosed = { ...plan, dismissible: true };
  if (outcome === 'delayed') delay(loosed, world);
  return { rolled, casting: outcome === 'immediate' ? takeHold(loosed, world) : null };
}

const casting = castingBy(magic, {
  aim,
  throw: rollComplexity,
  takeToll(plan, { rolled }, world) {
    const { spell, peril } = prospects(plan, world);
    if (spell.battle) {
      beginCondition(plan.caster, 'resting', world.now + REST, world);
      spendCon(plan.caster, spell.conCost, world);
    }
    return rolled.outcome === 'negated' ? saveOrCorrupt(plan.caster, peril, world) : NO_BACKLASH;
  },
});

export const castSpell = defineTimedCommand({
  name: 'CastSpell',
  summary: 'Casts a battle spell in three rounds, or an ordinary one in one, and rolls for its complexity.',
  presentation: {
    title: 'Cast a spell',
    topic: 'Casting',
    keywords: 'magic battle',
    use: 'often',
    headlines: [
      ['Corruption strikes', 'bad', { corruption: true }, { CorruptionRolled: true }],
      ['The spell takes effect', 'good', { outcome: 'immediate' }],
      ['The spell comes a round late', 'warn', { outcome: 'delayed' }],
      ['The spell is negated', 'warn'],
    ],
    leads: ['spell', 'outcome', 'corruption', 'subjects'],
  },
  role: 'player',
  body: CastSpell,
  doing: 'casting a spell',
  withSpell: { doing: 'casting' },
  needs: TO_WORK_MAGIC,
  rolls: { complexity: { title: 'Complexity roll', sides: 6, count: 2 }, ...CORRUPTION_ROLLS },
  plan: Plan,
  result: Type.Object({ ...ComplexityRoll.properties, ...Backlash.properties, subjects: Fates }),
  begin(command, world) {
    const plan = casting.begin(command, world);
    return plan instanceof Refusal ? plan : { participants: [plan.caster], duration: plan.duration, plan };
  },
  resolve(plan, world) {
    const { thrown, fates, toll = NO_BACKLASH } = casting.resolve(plan, world);
    return { ...thrown.rolled, ...toll, subjects: fates };
  },
  odds: {
    schema: Type.Object({
      title: oneOf(TITLES),
      conCost: Type.Integer(),
      modifiers: Type.Array(Modifier),
      immediate: chance('It takes effect at once', { tone: 'good', extreme: 'best' }),
      delayed: chance('It takes effect a round late', { tone: 'warn' }),
      negated: chance('It fails, and the caster must save', { tone: 'warn' }),
      ...BacklashOdds.properties,
      warnings: Warnings,
    }),
    of(plan, world) {
      const { caster, spell, row, modifiers, peril } = prospects(plan, world);
      const of = (outcome: Outcome) =>
        chanceOf([6, 6], (one, other) => outcomeOf(one + other + totalOf(modifiers), row) === outcome);
      return {
        title: row.title,
        conCost: spell.conCost,
        modifiers,
        immediate: of('immediate'),
        delayed: of('delayed'),
        negated: of('negated'),
        ...backlashOdds(of('negated'), caster, peril, world.rules),
        warnings: warnings(caster, spell),
      };
    },
  },
});
