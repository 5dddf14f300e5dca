import {
  chance,
  chanceOf,
  defineTimedCommand,
  field,
  invalidField,
  nullable,
  optional,
  rare,
  Refusal,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../../characters/character.js';
import { inLight } from '../../conditions/effects.js';
import { saveFor } from '../../conditions/saves.js';
import { taintOf } from '../../corruption/corruption.js';
import { nextRank } from '../../effects/lair.js';
import { EFFECT_ROLLS } from '../../effects/manner.js';
import { Gain } from '../../effects/outcome.js';
import { LairRitualResumed } from '../../places/events.js';
import { Place } from '../../places/place.js';
import { SOURCES } from '../../places/power.js';
import { deedIn } from '../../spells/doing/deeds.js';
import { formIn } from '../../spells/doing/doing.js';
import { spellOf } from '../../spells/shade.js';
import { isRitual, Spell } from '../../spells/spell.js';
import { SAVE_DIE } from '../../words/rolls.js';
import { TO_WORK_MAGIC } from '../../words/vocabulary.js';
import { InWorkshop } from '../aids.js';
import { byRitual } from '../perform-ritual.js';
import { oddsOfProject, ProjectOdds, ProjectResult, RESEARCH_ROLLS, undertaking } from '../project.js';
import { ritualProject } from '../ritual.js';
import { LairPlan } from './plan.js';
import { checkLair, checkWorthy } from './requirements.js';

const USUAL_RITUAL = 'lair-of-power';

class EmpowerLair extends withFields(InWorkshop, {
  spell: optional(field.refByName(Spell), 'By default, Lair of Power'),
  place: field.ref(Place),
  source: field.word(SOURCES),
  volume: optional(field.integer(1, 1e15, 'cubic feet'), 'Of the lair, in cubic feet'),
  allies: optional(
    field.listOf(field.ref(Character), 100),
    'Those who serve the caster, and so may be in the lair',
  ),
  creaturesServe: rare(optional(field.flag, 'The creatures there that have no sheet serve the caster')),
}) {}

const deedOf = (spell: string, world: RuleContext) =>
  deedIn(formIn(world.get(Spell, spell)).deeds, 'empower-lair');

export const empowerLair = defineTimedCommand({
  name: 'EmpowerLair',
  summary:
    'Performs Lair of Power, to raise a lair a rank in one source. Past supreme, it risks all for a gate.',
  presentation: {
    title: 'Empower a lair',
    topic: 'Research',
    keywords: 'ritual gate sinkhole pinnacle',
    use: 'seldom',
    grave: true,
    headlines: [
      ['Cataclysm', 'bad', { gained: 'cataclysm' }, { CataclysmStruck: true }],
      ['The lair grows in power', 'good', { outcome: 'success' }],
      ['The ritual fails', 'warn'],
    ],
    leads: ['gained', 'cost'],
  },
  role: 'judge',
  body: EmpowerLair,
  doing: 'empowering a lair',
  withSpell: { doing: 'empowering a lair with' },
  needs: TO_WORK_MAGIC,
  rolls: { research: RESEARCH_ROLLS.research, ...EFFECT_ROLLS },
  plan: LairPlan,
  result: Type.Object({ ...ProjectResult.properties, gained: nullable(Gain) }),
  odds: {
    schema: Type.Object({
      ...ProjectOdds.properties,
      cataclysm: chance('That it succeeds, and destroys its caster', { tone: 'bad', extreme: 'worst' }),
    }),
    of(plan, world) {
      if (nextRank(plan.place, plan.source, world))
        return { ...oddsOfProject(plan.project, world), cataclysm: 0 };
      const odds = oddsOfProject(plan.project, world, [
        'The lair is supreme already: a failed save disintegrates the caster.',
      ]);
      const caster = world.get(Character, plan.project.character);
      const versus = deedOf(plan.spell ?? USUAL_RITUAL, world)?.savePastSupreme ?? 'spells';
      const { needed } = saveFor(caster, versus, {}, world, inLight(plan.sunlight));
      return { ...odds, cataclysm: odds.success * chanceOf([SAVE_DIE], (roll) => roll < needed) };
    },
  },

  begin(command, world) {
    const { character, place, source, sunlight = false, allies = [], creaturesServe = false } = command;
    const spell = spellOf({ spell: command.spell ?? USUAL_RITUAL }, world);
    const deed = deedOf(spell.id, world);
    if (!deed || !isRitual(spell)) return invalidField('spell', 'must be a ritual that empowers a lair');
    const lair = world.get(Place, place);
    const halted = lair.halted?.find((each) => each.caster === character && each.source === source);
    const project = ritualProject(spell, command, world, halted?.left);
    if (project instanceof Refusal) return project;
    const caster = world.get(Character, character);
    const refusal =
      checkWorthy(caster, source, world) ?? checkLair(lair, caster, Object.assign({}, deed, command), world);
    if (refusal) return refusal;
    if (halted) world.record(Place, place, LairRitualResumed(halted));
    return undertaking(project, { place, source, sunlight, allies, creaturesServe, spell: spell.id });
  },

  resolve({ project, place, source, sunlight, spell = USUAL_RITUAL }, world) {
    const ritual = { lead: project.character, spell, reversed: false, place, lair: source, sunlight };
    const { effect, item, ...report } = byRitual.resolve({ project, ritual }, world);
    return { ...report, ...taintOf(world.get(Character, ritual.lead)), gained: effect?.gained ?? null };
  },
});
