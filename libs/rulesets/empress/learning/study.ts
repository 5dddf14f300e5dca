import {
  closedObject,
  defineTable,
  idOf,
  integerBetween,
  oneOf,
  oneRowEach,
  quantity,
  refuse,
  rowWhere,
  type PlannedAct,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { D20, ThrowOdds } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { BOOK } from '../book.js';
import { makeThrow, Throw, throwOdds } from '../effects/throws.js';
import { MARK_DICE } from '../marks/gain-mark.js';
import { Character, MOST_SPELLS } from '../sheet/character.js';
import { priceOf, priceRow } from '../spells/price.js';
import { Spell } from '../spells/spell.js';
import { StudyFailed } from './events.js';
import { checkCanLearn, learn, Learned } from './learn-spell.js';

const METHODS = ['instruction', 'invention', 'related-invention'] as const;
type Method = (typeof METHODS)[number];

export const STUDIES = defineTable({
  id: 'studies',
  provenance: 'derived',
  source: `${BOOK}, Learning spells`,
  row: closedObject({
    method: oneOf(METHODS),
    monthsPerLevel: integerBetween(1, 100),
    baseDc: integerBetween(0, 100),
    dcPerLevel: integerBetween(0, 20),
  }),
  rows: [
    { method: 'instruction', monthsPerLevel: 1, baseDc: 10, dcPerLevel: 2 },
    { method: 'invention', monthsPerLevel: 3, baseDc: 10, dcPerLevel: 4 },
    { method: 'related-invention', monthsPerLevel: 2, baseDc: 10, dcPerLevel: 3 },
  ],
  fault: oneRowEach('method', METHODS),
});

const StudyPlan = Type.Object({
  character: idOf(Character),
  spell: idOf(Spell),
  method: oneOf(METHODS),
  dc: Type.Integer(),
  duration: quantity('span'),
});
type StudyPlan = Static<typeof StudyPlan>;

export function checkCanStudy(student: Character, spell: Spell): Refusal | undefined {
  const barred = student.failedStudies.filter(({ level }) => level >= student.level);
  const failed = barred.find((each) => each.spell === spell.id);
  if (failed) {
    return refuse(
      'no-retry',
      `${student.name} has failed to learn ${spell.name}, and can try again at level ${failed.level + 1}.`,
    );
  }
  if (barred.length >= MOST_SPELLS) {
    return refuse(
      'limit-reached',
      `${student.name} has failed ${MOST_SPELLS} studies, and must gain a level before another.`,
    );
  }
  return checkCanLearn(student, spell);
}

export function planStudy(
  character: string,
  spell: Spell,
  method: Method,
  { rules }: RuleContext,
): PlannedAct<StudyPlan> {
  const { monthsPerLevel, baseDc, dcPerLevel } = rowWhere(
    rules.table(STUDIES),
    (row) => row.method === method,
  );
  const duration = rules.seconds({ months: monthsPerLevel * spell.level });
  const plan = { character, spell: spell.id, method, dc: baseDc + dcPerLevel * spell.level, duration };
  return { participants: [character], duration, plan };
}

const StudyReport = Type.Object({
  outcome: oneOf(['learned', 'failed']),
  duration: quantity('span'),
  save: Throw,
  ...Learned.properties,
});

/** All that studying and inventing have in common. */
export const STUDY = {
  role: 'player' as const,
  rolls: { save: { title: 'Saving throw', sides: D20 }, ...MARK_DICE },
  plan: StudyPlan,
  result: StudyReport,
  odds: {
    schema: Type.Object({ duration: quantity('span'), ...ThrowOdds.properties }),
    of({ character, spell, dc, duration }: StudyPlan, world: RuleContext) {
      const student = world.get(Character, character);
      const { markSeverity } = priceRow(priceOf(world.get(Spell, spell), student.level), world.rules);
      const warnings = [
        `A failure bars another try until level ${student.level + 1}.`,
        ...(student.tradition === 'mystic'
          ? [`A success brings a ${student.markType} mark of severity ${markSeverity}.`]
          : []),
      ];
      return { duration, ...throwOdds(student, { ability: 'mind', dc }, warnings) };
    },
  },

  resolve(
    { character, spell: id, method, dc, duration }: StudyPlan,
    world: RuleContext,
  ): Static<typeof StudyReport> {
    const save = makeThrow(character, 'save', { ability: 'mind', dc }, world);
    const { spells, level } = world.get(Character, character);
    // The Judge may have granted the spell, or filled the sheet, in the months between.
    if (spells.includes(id)) return { outcome: 'learned', duration, save, mark: null };
    if (!save.passed || spells.length >= MOST_SPELLS) {
      world.record(Character, character, StudyFailed({ spell: id, level }));
      return { outcome: 'failed', duration, save, mark: null };
    }
    const mark = learn(
      character,
      world.get(Spell, id),
      method === 'instruction' ? method : 'invention',
      world,
    );
    return { outcome: 'learned', duration, save, mark };
  },
};
