import {
  chance,
  chanceOf,
  defineTimedCommand,
  Field,
  field,
  idOf,
  nullable,
  oneOf,
  Optional,
  Refusal,
  refuse,
  Warnings,
  type Scene,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { checkStigmaOfCaster } from '../../ceremony/stigma.js';
import { Character, isCaster, knows } from '../../characters/character.js';
import { SAVE_DIE, savesNeeded, throwSave } from '../../characters/saves.js';
import { kill } from '../../conditions/afflict.js';
import { fitTo } from '../../conditions/fitness.js';
import { changeCorruption } from '../../corruption/corruption.js';
import { CORRUPTION_ROLLS } from '../../corruption/rolls.js';
import { corruptionWarnings } from '../../corruption/warnings.js';
import { researchSucceeds, researchThrow } from '../../research/research-throw.js';
import { powerAround } from '../../residence/residents.js';
import { spellOf } from '../../spells/shade.js';
import { Spell } from '../../spells/spell.js';
import { aimedPlan, corruptionFrom, WorkingPlan } from '../../spells/working.js';
import { Throw, THROW_DIE } from '../../throws.js';
import { placeThrowBonus } from '../affinity.js';
import { Place } from '../place.js';
import { RANKS, SOURCES, strengthOf, type Source } from '../power.js';
import { PLACE_ROLLS } from '../rolls.js';
import { changeSources } from '../sources.js';
import { lastingRank } from '../zones.js';
import { CataclysmStruck, LairEmpowered, LairRitual, LairRitualPerformed } from './events.js';
import { checkLair, checkWorthy, LAIR_OF_POWER, lairRule } from './requirements.js';

const LEAST_LEVEL = 11;
const GP_PER_LEVEL = 500;

class EmpowerLair {
  @Field(field.actor) character!: string;
  @Field(field.ref(Place)) place!: string;
  @Field(field.word(SOURCES)) source!: Source;
  @Optional(field.whole(1, 1e15), 'Of the lair, in cubic feet') volume?: number;
  @Optional(field.listOf(field.ref(Character), 100), 'The other residents, who must serve the caster')
  allies?: string[];
  @Optional(field.flag, 'The creatures there that have no sheet serve the caster') creaturesServe?: boolean;
  @Optional(field.whole(-20, 20), 'To the throw, as from a workshop or precious materials') bonus?: number;
}

const Plan = Type.Object({
  ...WorkingPlan.properties,
  place: idOf(Place),
  source: oneOf(SOURCES),
  bonus: Type.Integer(),
  cost: Type.Integer(),
});
type Plan = Static<typeof Plan>;

const GAINS = [...RANKS, 'gate', 'cataclysm'] as const;

function throwFor(plan: Plan, world: Scene): Throw {
  const caster = world.get(Character, plan.lead);
  const spell = spellOf(plan, world);
  const around = powerAround(caster, world);
  const place = around ? placeThrowBonus(around, spell, caster.alignment) : 0;
  return researchThrow(caster, { 'ritual-level': -spell.level, place, judge: plan.bonus }, world.rules);
}

/** Undefined past supreme. */
function nextRank({ place, source }: Plan, world: Scene) {
  return RANKS[strengthOf(lastingRank(world.get(Place, place), 'core', source))];
}

function empower(plan: Plan, world: Scene): (typeof GAINS)[number] {
  const { lead, spell, place, source } = plan;
  const rank = nextRank(plan, world);
  if (rank ?? throwSave(lead, lairRule(world).savePastSupreme, {}, world)) {
    changeSources(place, LairEmpowered({ source, rank: rank ?? 'supreme', gate: !rank }), world);
    return rank ?? 'gate';
  }
  world.record(Place, place, CataclysmStruck({ source }));
  kill(lead, { cause: 'spell', spell, note: 'Disintegrated', cure: { spells: [] } }, world);
  return 'cataclysm';
}

function checkCaster(caster: Character, spell: Spell): Refusal | undefined {
  if (!isCaster(caster) || caster.level < LEAST_LEVEL) {
    return refuse(
      'level-too-low',
      `A ritual takes a caster of level ${LEAST_LEVEL}, which ${caster.name} is not.`,
    );
  }
  if (knows(caster, spell)) return checkStigmaOfCaster(caster);
  return refuse('not-in-repertoire', `${caster.name} does not know ${spell.name}. Learn it first.`);
}

export const empowerLair = defineTimedCommand({
  name: 'EmpowerLair',
  summary:
    'Performs Lair of Power, to raise a lair a rank in one source. Past supreme, it risks all for a gate.',
  role: 'judge',
  body: EmpowerLair,
  rolls: { research: THROW_DIE, ...CORRUPTION_ROLLS, save: SAVE_DIE, ...PLACE_ROLLS },
  plan: Plan,
  result: Type.Object({ ...LairRitual.properties, gained: nullable(oneOf(GAINS)) }),
  odds: {
    schema: Type.Object({
      ...Throw.properties,
      success: chance('That the ritual is completed'),
      cataclysm: chance('That it is completed, and destroys its caster'),
      cost: Type.Integer({ description: 'In gp' }),
      duration: Type.Integer(),
      warnings: Warnings,
    }),
    of(plan, world) {
      const caster = world.get(Character, plan.lead);
      const attempt = throwFor(plan, world);
      const isPastSupreme = !nextRank(plan, world);
      const toSave = savesNeeded(caster, world.rules)[lairRule(world).savePastSupreme];
      return {
        ...attempt,
        success: chanceOf([THROW_DIE], (roll) => researchSucceeds(roll, attempt)),
        cataclysm: chanceOf(
          [THROW_DIE, SAVE_DIE],
          (roll, save) => isPastSupreme && researchSucceeds(roll, attempt) && save < toSave,
        ),
        cost: plan.cost,
        duration: plan.duration,
        warnings: [
          ...(isPastSupreme ? ['The lair is supreme already: a failed save disintegrates the caster.'] : []),
          ...corruptionWarnings(caster, corruptionFrom(plan, spellOf(plan, world))),
        ],
      };
    },
  },

  begin(command, world) {
    const { character, place, source, bonus = 0 } = command;
    const caster = fitTo('magic', character, world);
    if (caster instanceof Refusal) return caster;
    const spell = world.get(Spell, LAIR_OF_POWER);
    const refusal =
      checkCaster(caster, spell) ??
      checkWorthy(caster, source, world) ??
      checkLair(world.get(Place, place), caster, command, world);
    if (refusal) return refusal;
    const duration = world.rules.seconds({ weeks: spell.level });
    const working = {
      ...aimedPlan(character, { spell, reversed: false }),
      corruptPurpose: false,
      interrupted: false,
      duration,
    };
    return {
      participants: [character],
      duration,
      plan: { ...working, place, source, bonus, cost: GP_PER_LEVEL * spell.level },
    };
  },

  resolve(plan, world) {
    const { lead, spell, place, source, cost, duration } = plan;
    const attempt = throwFor(plan, world);
    const roll = world.roll(Character, lead, 'research', THROW_DIE);
    const outcome = researchSucceeds(roll, attempt) ? 'success' : 'failure';
    const report: LairRitual = { outcome, ...attempt, roll, place, source, cost, duration };
    world.record(Character, lead, LairRitualPerformed(report));
    const gained = outcome === 'success' ? empower(plan, world) : null;
    changeCorruption(lead, corruptionFrom(plan, spellOf(plan, world)), { cause: 'ritual', spell }, world);
    return { ...report, gained };
  },
});
