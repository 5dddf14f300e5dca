import {
  defineTimedCommand,
  field,
  isJudge,
  judgeOnly,
  optional,
  refuse,
  required,
  withFields,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { checkConsent } from '@leyline/mechanics';
import { Character } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { checkCanStudy, planStudy, STUDY } from './study.js';

const RELATED_NEEDED = 2;

class StudySpell extends withFields({
  character: field.actor,
  spell: field.refByName(Spell),
  teacher: optional(field.ref(Character), 'Without one, a player needs the spell among the sheet’s `texts`'),
}) {}

function checkInstruction(
  student: Character,
  spell: Spell,
  teacher: string | undefined,
  world: RuleContext,
): Refusal | undefined {
  if (teacher === undefined) {
    if (isJudge(world.caller) || student.texts.includes(spell.id)) return undefined;
    return refuse(
      'no-instruction',
      `${student.name} holds no text of ${spell.name}. Name a teacher, or invent the spell.`,
    ).pointingTo('InventSpell');
  }
  const master = world.get(Character, teacher);
  const hindrance = () =>
    master.spells.includes(spell.id)
      ? world.checkAble(teacher, { needs: ['action'], byJudge: isJudge(world.caller) })
      : refuse('no-instruction', `${master.name} cannot teach ${spell.name}. Name another teacher.`);
  return checkConsent(teacher, student, world, {
    code: 'no-instruction',
    task: `teach ${spell.name}`,
    hindrance,
  });
}

export const studySpell = defineTimedCommand({
  ...STUDY,
  name: 'StudySpell',
  summary: 'Learns a spell from a teacher or a text: a month for each level, then a Mind save.',
  presentation: {
    title: 'Study a spell',
    topic: 'Learning',
    keywords: 'learn teach teacher text',
    startsFrom: { character: { tradition: ['mystic', 'sorcerer'] }, spell: {} },
    headlines: [
      ['The spell is learned', 'good', { outcome: 'learned' }, { SpellLearned: true }],
      ['The study fails', 'warn', {}, { StudyFailed: true }],
    ],
    leads: ['mark'],
  },
  body: StudySpell,
  doing: 'studying a spell',
  withSpell: { doing: 'studying' },
  begin({ character, spell: id, teacher }, world) {
    const student = world.get(Character, character);
    const spell = world.get(Spell, id);
    return (
      checkCanStudy(student, spell) ??
      checkInstruction(student, spell, teacher, world) ??
      planStudy(character, spell, 'instruction', world)
    );
  },
});

class InventSpell extends withFields({
  character: field.actor,
  spell: required(field.refByName(Spell), 'One of the book’s, or one that the Judge has defined'),
  related: judgeOnly(
    optional(
      field.listOf(field.refByName(Spell), 20),
      'Known spells that the Judge finds akin; two ease the work',
    ),
    [],
  ),
}) {}

export const inventSpell = defineTimedCommand({
  ...STUDY,
  name: 'InventSpell',
  summary:
    'Works a spell out unaided: three months for each level, or two with related spells, then a Mind save.',
  presentation: {
    title: 'Invent a spell',
    topic: 'Learning',
    keywords: 'learn research',
    startsFrom: { character: { tradition: ['mystic', 'sorcerer'] }, spell: {} },
    headlines: [
      ['The spell is worked out', 'good', { outcome: 'learned' }, { SpellLearned: true }],
      ['The work fails', 'warn', {}, { StudyFailed: true }],
    ],
    leads: ['mark'],
  },
  body: InventSpell,
  doing: 'inventing a spell',
  withSpell: { doing: 'inventing' },
  begin({ character, spell: id, related = [] }, world) {
    const inventor = world.get(Character, character);
    const unknown = related.find((each) => !inventor.spells.includes(each));
    if (unknown !== undefined) {
      return refuse(
        'not-in-repertoire',
        `${inventor.name} does not know ${world.get(Spell, unknown).name}. Name only known spells as related.`,
      );
    }
    const spell = world.get(Spell, id);
    const method = new Set(related).size >= RELATED_NEEDED ? 'related-invention' : 'invention';
    return checkCanStudy(inventor, spell) ?? planStudy(character, spell, method, world);
  },
});
