import {
  Activity,
  chance,
  chanceOf,
  defineTimedCommand,
  Field,
  field,
  idOf,
  Modifier,
  nullable,
  oneOf,
  Optional,
  Refusal,
  ROUND,
  thatApply,
  totalOf,
  Warnings,
  type Participant,
  type Scene,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { abilitiesOf, Character } from '../characters/character.js';
import { Backlash, CORRUPTION_ROLLS, NO_BACKLASH, saveOrCorrupt } from '../corruption/cascade.js';
import { BacklashOdds, backlashOdds } from '../corruption/odds.js';
import { penalties } from '../corruption/penalties.js';
import type { WhichEffect } from '../effects/commands.js';
import { ELEMENTALS, type Elemental } from '../effects/effect.js';
import { delayEffect, isShelled, takeEffect } from '../effects/phases.js';
import { beginCondition } from '../endurance/conditions.js';
import { COMA_BELOW, spendCon } from '../endurance/constitution.js';
import { isDaytime } from '../options.js';
import { Spell } from '../spells/spell.js';
import { complexityRow, outcomeOf, TITLES, type Outcome } from './complexity.js';
import { Casting, SpellCast } from './events.js';
import { checkTargets, elementalFor, energyOf, figuresOf } from './particulars.js';
import { checkFit, checkSpell } from './readiness.js';

const BATTLE_CASTING = 3 * ROUND;
const REST = 6 * ROUND;

class CastSpell {
  @Field(field.actor) character!: string;
  @Field(field.refByName(Spell)) spell!: string;
  @Optional(field.word(ELEMENTALS), 'What to conjure. By default, the first that is free')
  element?: Elemental;
  @Optional(field.whole(1, 100_000), 'How many figures it is cast on') targets?: number;
  @Optional(field.flag, 'The caster stands in daylight. By default, the clock says') daylight?: boolean;
}

const Plan = Type.Object({
  caster: idOf(Character),
  spell: idOf(Spell),
  element: nullable(oneOf(ELEMENTALS)),
  targets: nullable(Type.Integer()),
  daylight: Type.Boolean(),
  duration: Type.Integer(),
});
type Plan = Static<typeof Plan>;

export function isCasting({ activity }: Participant, { spell, element }: WhichEffect, world: Scene): boolean {
  if (activity?.command !== 'CastSpell') return false;
  const { plan } = world.get(Activity, activity.activityId);
  return plan.spell === spell && (!element || plan.element === element);
}

function prospects(plan: Plan, world: Scene) {
  const caster = world.get(Character, plan.caster);
  const spell = world.get(Spell, plan.spell);
  const { daylight, element } = plan;
  return {
    caster,
    spell,
    row: complexityRow(caster.level, spell.complexity, world.rules),
    modifiers: penalties(caster, 'complexity', daylight),
    peril: { spell, daylight, cast: { element } },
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

export const castSpell = defineTimedCommand({
  name: 'CastSpell',
  summary: 'Casts a battle spell in three rounds, or an ordinary one in one, and rolls for its complexity.',
  role: 'player',
  body: CastSpell,
  rolls: { complexity: 6, save: 20, ...CORRUPTION_ROLLS },
  plan: Plan,
  result: Type.Object({ ...Casting.properties, ...Backlash.properties }),

  begin({ character, spell: spellId, element: asked, targets, daylight }, world) {
    const caster = world.get(Character, character);
    const spell = world.get(Spell, spellId);
    const element =
      checkFit(caster, world) ??
      checkSpell(caster, spell) ??
      checkTargets(spell, targets) ??
      elementalFor(caster, spell, asked);
    if (element instanceof Refusal) return element;
    const duration = spell.battle ? BATTLE_CASTING : ROUND;
    return {
      participants: [character],
      duration,
      plan: {
        caster: character,
        spell: spellId,
        element,
        targets: targets ?? null,
        daylight: daylight ?? isDaytime(world),
        duration,
      },
    };
  },

  resolve(plan, world) {
    const { caster, spell, row, modifiers, peril } = prospects(plan, world);
    const { id } = caster;
    const { element, targets, duration } = plan;
    const roll = world.rollTotal(Character, id, 'complexity', 2, 6);
    const total = roll + totalOf(modifiers);
    const outcome = outcomeOf(total, row);
    const casting = {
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
    world.record(Character, id, SpellCast(casting));
    const working = { spell: spell.id, element, dismissible: true };
    if (outcome === 'immediate') takeEffect(id, working, world);
    if (outcome === 'delayed') delayEffect(id, working, world);
    if (spell.battle) {
      beginCondition(id, 'resting', world.now + REST, world);
      spendCon(id, spell.conCost, world);
    }
    return { ...casting, ...(outcome === 'negated' ? saveOrCorrupt(id, peril, world) : NO_BACKLASH) };
  },

  odds: {
    schema: Type.Object({
      title: oneOf(TITLES),
      conCost: Type.Integer(),
      modifiers: Type.Array(Modifier),
      immediate: chance('It takes effect at once'),
      delayed: chance('It takes effect a round late'),
      negated: chance('It fails, and the caster must save'),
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
