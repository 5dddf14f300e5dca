import {
  chance,
  chanceOf,
  defineTimedCommand,
  Field,
  field,
  idOf,
  invalidField,
  nullable,
  oneOf,
  Optional,
  Refusal,
  type Scene,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../../characters/character.js';
import { kill, NO_REMAINS } from '../../conditions/afflict.js';
import { inLight } from '../../conditions/effects.js';
import { saveFor, throwSave } from '../../conditions/saves.js';
import { taintOf } from '../../corruption/corruption.js';
import { CataclysmStruck, LairEmpowered, LairRitualBalked } from '../../places/events.js';
import { Place } from '../../places/place.js';
import { RANKS, SOURCES, strengthOf, type Source } from '../../places/power.js';
import { PLACE_ROLLS } from '../../places/tables.js';
import { lastingRank } from '../../places/zones.js';
import { InWorkshop } from '../../research/aids.js';
import {
  conclude,
  oddsOfProject,
  Project,
  ProjectOdds,
  ProjectResult,
  RESEARCH_ROLLS,
  undertaking,
} from '../../research/project.js';
import { ritualProject } from '../../research/ritual.js';
import { deedIn } from '../../spells/doing/deeds.js';
import { formIn } from '../../spells/doing/doing.js';
import { spellOf } from '../../spells/shade.js';
import { isRitual, Spell } from '../../spells/spell.js';
import { SAVES } from '../../words/creatures.js';
import { SAVE_DIE } from '../../words/rolls.js';
import { TO_WORK_MAGIC } from '../../words/vocabulary.js';
import { checkEmpty, checkLair, checkWorthy } from './requirements.js';

const USUAL_RITUAL = 'lair-of-power';

class EmpowerLair extends InWorkshop {
  @Optional(field.refByName(Spell), 'By default, Lair of Power') spell?: string;
  @Field(field.ref(Place)) place!: string;
  @Field(field.word(SOURCES)) source!: Source;
  @Optional(field.whole(1, 1e15), 'Of the lair, in cubic feet') volume?: number;
  @Optional(field.listOf(field.ref(Character), 100), 'Those who serve the caster, and so may be in the lair')
  allies?: string[];
  @Optional(field.flag, 'The creatures there that have no sheet serve the caster') creaturesServe?: boolean;
}

const Plan = Type.Object({
  project: Project,
  place: idOf(Place),
  source: oneOf(SOURCES),
  sunlight: Type.Boolean(),
  spell: Type.Optional(idOf(Spell)),
  save: Type.Optional(oneOf(SAVES)),
  allies: Type.Optional(Type.Array(idOf(Character))),
  creaturesServe: Type.Optional(Type.Boolean()),
});
type Plan = Static<typeof Plan>;

const GAINS = [...RANKS, 'gate', 'cataclysm'] as const;

/** Undefined past supreme. */
function nextRank({ place, source }: Plan, world: Scene) {
  return RANKS[strengthOf(lastingRank(world.get(Place, place), 'core', source))];
}

function empower(plan: Plan, world: Scene): (typeof GAINS)[number] {
  const { project, place, source } = plan;
  const rank = nextRank(plan, world);
  if (rank ?? throwSave(project.character, plan.save ?? 'spells', {}, world, inLight(plan.sunlight))) {
    world.record(Place, place, LairEmpowered({ source, rank: rank ?? 'supreme', gate: !rank }));
    return rank ?? 'gate';
  }
  world.record(Place, place, CataclysmStruck({ source }));
  kill(project.character, { cause: 'spell', spell: plan.spell ?? USUAL_RITUAL, ...NO_REMAINS }, world);
  return 'cataclysm';
}

export const empowerLair = defineTimedCommand({
  name: 'EmpowerLair',
  summary:
    'Performs Lair of Power, to raise a lair a rank in one source. Past supreme, it risks all for a gate.',
  role: 'judge',
  body: EmpowerLair,
  needs: TO_WORK_MAGIC,
  rolls: { ...RESEARCH_ROLLS, save: SAVE_DIE, ...PLACE_ROLLS },
  plan: Plan,
  result: Type.Object({ ...ProjectResult.properties, gained: nullable(oneOf(GAINS)) }),
  odds: {
    schema: Type.Object({
      ...ProjectOdds.properties,
      cataclysm: chance('That it succeeds, and destroys its caster'),
    }),
    of(plan, world) {
      if (nextRank(plan, world)) return { ...oddsOfProject(plan.project, world), cataclysm: 0 };
      const odds = oddsOfProject(plan.project, world, [
        'The lair is supreme already: a failed save disintegrates the caster.',
      ]);
      const caster = world.get(Character, plan.project.character);
      const { needed } = saveFor(caster, plan.save ?? 'spells', {}, world, inLight(plan.sunlight));
      return { ...odds, cataclysm: odds.success * chanceOf([SAVE_DIE], (roll) => roll < needed) };
    },
  },

  begin(command, world) {
    const { character, place, source, sunlight = false, allies = [], creaturesServe = false } = command;
    const spell = spellOf({ spell: command.spell ?? USUAL_RITUAL }, world);
    const deed = deedIn(formIn(spell).deeds, 'empower-lair');
    if (!deed || !isRitual(spell)) return invalidField('spell', 'must be a ritual that empowers a lair');
    const project = ritualProject(spell, command, world);
    if (project instanceof Refusal) return project;
    const caster = world.get(Character, character);
    const refusal =
      checkWorthy(caster, source, world) ??
      checkLair(world.get(Place, place), caster, Object.assign({}, deed, command), world);
    return undertaking(refusal ?? project, {
      place,
      source,
      sunlight,
      allies,
      creaturesServe,
      spell: spell.id,
      save: deed.savePastSupreme,
    });
  },

  resolve(plan, world) {
    const { project, place, source, allies } = plan;
    if (allies && checkEmpty(world.get(Place, place), project.character, plan, world)) {
      world.record(Place, place, LairRitualBalked({ source }));
      // Only a clocked world leaves time for strangers to come, and it tells no one the result.
      const caster = world.get(Character, project.character);
      return {
        ...oddsOfProject(project, world),
        ...taintOf(caster),
        outcome: 'failure' as const,
        roll: 0,
        gained: null,
      };
    }
    const [result, gained] = conclude(project, world, () => empower(plan, world));
    return { ...result, gained };
  },
});
