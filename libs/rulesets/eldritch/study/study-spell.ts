import {
  chance,
  defineTimedCommand,
  field,
  hinted,
  idOf,
  invalid,
  invalidField,
  isJudge,
  oneOf,
  optional,
  rare,
  Refusal,
  refuse,
  Warnings,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { traditionIssues } from '../ceremony/traditions.js';
import { Character, knows } from '../characters/character.js';
import { Taint, taintOf } from '../corruption/corruption.js';
import { corruptionWarnings } from '../corruption/warnings.js';
import { needsTranslation, TEXT_SOURCES, textsHeld, type Text } from '../holdings/texts.js';
import { RELEARNING } from '../mishaps/forgetting.js';
import { checkLearner, corruptionToLearn, learn } from '../spells/learn-spell.js';
import { spellOf } from '../spells/shade.js';
import { isRitual, Spell } from '../spells/spell.js';
import { CORRUPTION_ROLLS } from '../words/rolls.js';
import { TO_WORK_MAGIC } from '../words/vocabulary.js';
import { SpellStudied, Study } from './events.js';
import { checkLevelToLearn, checkRoomToLearn } from './repertoire-limits.js';

class StudySpell extends withFields({
  character: field.actor,
  spell: field.refByName(Spell),
  source: optional(
    field.word(TEXT_SOURCES),
    'By default, the quickest text held. The Judge may name one that is not',
  ),
  tradition: hinted(optional(field.openWord(), 'Of the codex; by default, the student’s own'), {
    suggests: { table: 'traditions' },
  }),
  replacing: rare(optional(field.refByName(Spell), 'A spell of the same level to give up for it')),
}) {}

function textFor(
  student: Character,
  spell: Spell,
  { source, tradition }: StudySpell,
  world: RuleContext,
): Text | Refusal {
  if (tradition !== undefined) {
    const issues = traditionIssues(tradition, 'tradition', world.rules);
    if (issues.length > 0) return invalid(issues);
    if (source && source !== 'codex') return invalidField('tradition', 'is only for a codex');
  }
  if (source === 'advancement' && (!spell.listed || isRitual(spell))) {
    return refuse(
      'not-listed',
      `${spell.name} is not one of the common spells that a new level teaches. It takes a teacher, a text or research.`,
    );
  }
  const isAsked = (text: Text) =>
    (source === undefined || text.source === source) &&
    (tradition === undefined ||
      (text.source === 'codex' &&
        (text.tradition ? text.tradition === tradition : student.traditions.includes(tradition))));
  const held = textsHeld(student, spell).filter(isAsked);
  const text = held.find((each) => !needsTranslation(student, each)) ?? held[0];
  if (text) return text;
  if (isJudge(world.caller))
    return tradition === undefined ? { source: source ?? 'teacher' } : { source: 'codex', tradition };
  return refuse(
    'no-text',
    `${student.name} holds no such text of ${spell.name}. The Judge can put one on the sheet, or do this for them.`,
  ).pointingTo('UpdateCharacter');
}

function checkReplacement(student: Character, spell: Spell, old: Spell): Refusal | undefined {
  if (!knows(student, old))
    return refuse('not-in-repertoire', `${student.name} does not know ${old.name}, and cannot give it up.`);
  return old.level === spell.level
    ? undefined
    : invalidField('replacing', `must be a spell of level ${spell.level}`);
}

function courseFor(
  student: Character,
  spell: Spell,
  command: StudySpell,
  world: RuleContext,
): Study | Refusal {
  const { rules } = world;
  const { replacing } = command;
  const refusal =
    checkLevelToLearn(student, spell, rules) ??
    (replacing === undefined
      ? checkRoomToLearn(student, spell, rules)
      : checkReplacement(student, spell, world.get(Spell, replacing)));
  if (refusal) return refusal;
  const subject = { spell: spell.id, ...(replacing !== undefined && { replacing }) };
  const lost = student.lostSpells?.find((each) => each.spell === spell.id);
  if (lost) {
    const duration = rules.seconds({ weeks: lost.weeks });
    return { ...subject, source: 'memory', translated: false, cost: lost.cost, duration };
  }
  const text = textFor(student, spell, command, world);
  if (text instanceof Refusal) return text;
  const translated = needsTranslation(student, text);
  const weeks = (replacing === undefined ? 1 : RELEARNING.weeks * spell.level) + (translated ? 1 : 0);
  return {
    ...subject,
    source: text.source,
    translated,
    cost: replacing === undefined ? 0 : RELEARNING.gp * spell.level,
    duration: rules.seconds({ weeks }),
  };
}

export const studySpell = defineTimedCommand({
  name: 'StudySpell',
  summary:
    'Learns a spell from a text or a teacher, or regains one lost in a mishap, within the repertoire’s limits.',
  presentation: {
    title: 'Study a spell',
    topic: 'Learning',
    keywords: 'learn teach teacher codex book scroll repertoire regain',
    headlines: [
      ['The spell is learned', 'good', { outcome: 'success' }, { SpellStudied: true }],
      ['The study comes to nothing', 'warn', {}, { SpellStudied: false }],
    ],
    leads: ['spell', 'cost', 'corruption'],
  },
  role: 'player',
  body: StudySpell,
  doing: 'studying a spell',
  withSpell: { doing: 'studying', at: 'study.spell' },
  needs: TO_WORK_MAGIC,
  rolls: CORRUPTION_ROLLS,
  plan: Type.Object({ character: idOf(Character), study: Study }),
  result: Type.Object({
    outcome: oneOf(['success', 'failure'], {
      description: 'Failure, if the spell cannot be learned by the end',
    }),
    ...Study.properties,
    ...Taint.properties,
  }),
  odds: {
    schema: Type.Object({
      success: chance('It takes no throw', { tone: 'good', extreme: 'best' }),
      ...Study.properties,
      warnings: Warnings,
    }),
    of({ character, study }, world) {
      const points = corruptionToLearn(spellOf(study, world));
      const warnings = corruptionWarnings(world.get(Character, character), points);
      if (study.source === 'scroll') warnings.push('It uses up the scroll.');
      return { success: 1, ...study, warnings };
    },
  },

  begin(command, world) {
    const student = world.get(Character, command.character);
    const spell = world.get(Spell, command.spell);
    const study = checkLearner(student, spell) ?? courseFor(student, spell, command, world);
    if (study instanceof Refusal) return study;
    return { participants: [student.id], duration: study.duration, plan: { character: student.id, study } };
  },

  resolve({ character, study }, world) {
    const student = world.get(Character, character);
    const spell = world.get(Spell, study.spell);
    if (checkLearner(student, spell)) return { outcome: 'failure' as const, ...study, ...taintOf(student) };
    world.record(Character, character, SpellStudied(study));
    return { outcome: 'success' as const, ...study, ...taintOf(learn(character, spell, world)) };
  },
});
