import {
  counted,
  dateInWords,
  DAY,
  defineTimedCommand,
  field,
  hinted,
  idOf,
  judgeOnly,
  optional,
  quantity,
  refuse,
  required,
  TURN,
  withFields,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { casterLevel, Character } from '../characters/character.js';
import { changeCorruption, Taint, taintOf } from '../corruption/corruption.js';
import { corruptionWarnings } from '../corruption/warnings.js';
import { powersAround } from '../places/residents.js';
import { SUNLIGHT } from '../spells/aim.js';
import type { Throw } from '../throws.js';
import { ALIGNMENTS } from '../words/creatures.js';
import { TO_WORK_MAGIC } from '../words/vocabulary.js';
import { hitDice } from './creatures.js';
import { BloodSacrificed, SacrificeReport } from './events.js';
import { checkResearcher, oddsOfThrow, RESEARCH_ROLLS, ThrowOdds } from './project.js';
import { researchThrow, rollResearch } from './research-throw.js';
import { MOST_GP } from './state.js';

class PerformBloodSacrifice extends withFields({
  character: field.actor,
  hitDice: required(hitDice, 'The victim’s, and so the points of corruption'),
  xp: judgeOnly(
    hinted(
      optional(
        field.integer(0, 1_000_000, 'XP'),
        'Judge: the victim’s worth in experience, and so in divine power. By default, 0',
      ),
      { title: 'Victim’s experience' },
    ),
    0,
  ),
  victim: optional(field.name),
  alignment: optional(field.word(ALIGNMENTS), 'The victim’s. A chaotic one gives no power unless willing'),
  willing: optional(field.flag),
  sunlight: hinted(optional(field.flag, SUNLIGHT), { title: 'In sunlight', rare: true }),
}) {}

const Plan = Type.Object({
  character: idOf(Character),
  victim: Type.String(),
  hitDice: Type.Integer(),
  worth: quantity('gp'),
  sunlight: Type.Boolean(),
});

function throwFor({ character, sunlight }: Static<typeof Plan>, world: RuleContext): Throw {
  return researchThrow(world.get(Character, character), {}, world.rules, { sunlight });
}

function checkDailyLimit(caster: Character, { now, rules }: RuleContext): Refusal | undefined {
  const { name, research } = caster;
  const level = casterLevel(caster);
  const freedAt = research?.sacrifices?.filter((until) => until > now).at(-level);
  if (freedAt === undefined) return undefined;
  return refuse(
    'limit-reached',
    `${name} can make ${counted(level, 'sacrifice')} a day, and may make another from ${dateInWords(freedAt, rules.calendar)}.`,
  );
}

export const performBloodSacrifice = defineTimedCommand({
  name: 'PerformBloodSacrifice',
  summary: 'Kills a creature in a sinkhole of evil for divine power. It corrupts by the victim’s Hit Dice.',
  presentation: {
    title: 'Perform a blood sacrifice',
    topic: 'Divine power',
    keywords: 'kill victim sinkhole',
    use: 'seldom',
    grave: true,
    headlines: [
      ['The sacrifice is accepted', 'good', { outcome: 'success' }],
      ['The sacrifice is in vain', 'warn'],
    ],
    leads: ['gained', 'corruption'],
  },
  role: 'player',
  body: PerformBloodSacrifice,
  doing: 'making a blood sacrifice',
  needs: TO_WORK_MAGIC,
  rolls: RESEARCH_ROLLS,
  plan: Plan,
  result: Type.Object({ ...SacrificeReport.properties, ...Taint.properties, duration: quantity('span') }),
  odds: {
    schema: Type.Object({ ...ThrowOdds.properties, duration: quantity('span') }),
    of(plan, world) {
      const warnings = corruptionWarnings(world.get(Character, plan.character), plan.hitDice);
      if (plan.worth === 0) warnings.push('This victim gives no divine power.');
      return { ...oddsOfThrow(throwFor(plan, world), warnings), duration: TURN };
    },
  },

  begin(command, world) {
    const { character, hitDice, xp = 0, victim = 'a creature', alignment, willing } = command;
    const caster = world.get(Character, character);
    const refusal = checkResearcher(character, 1, world);
    if (refusal) return refusal;
    if (!powersAround(caster, world).some(({ source }) => source === 'chaos')) {
      return refuse(
        'not-a-sinkhole',
        `${caster.name} is in no sinkhole of evil, as a blood sacrifice needs. Go there first.`,
      ).pointingTo('Reside');
    }
    const worth = alignment === 'chaotic' && !willing ? 0 : xp;
    const plan = { character, victim, hitDice, worth, sunlight: command.sunlight ?? false };
    return checkDailyLimit(caster, world) ?? { participants: [character], duration: TURN, plan };
  },

  resolve(plan, world) {
    const { character, victim, hitDice, worth } = plan;
    const { research, residence } = world.get(Character, character);
    const thrown = rollResearch(character, throwFor(plan, world), world);
    const gained = thrown.outcome === 'success' ? worth : 0;
    const report: Static<typeof SacrificeReport> = {
      ...thrown,
      victim,
      hitDice,
      gained,
      divinePower: Math.min((research?.divinePower ?? 0) + gained, MOST_GP),
      place: residence?.place ?? null,
    };
    world.record(Character, character, BloodSacrificed({ ...report, countsUntil: world.now + DAY }));
    return {
      ...report,
      ...taintOf(changeCorruption(character, hitDice, { cause: 'sacrifice' }, world)),
      duration: TURN,
    };
  },
});
