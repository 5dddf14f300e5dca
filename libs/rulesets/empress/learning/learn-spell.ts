import {
  defineCommand,
  field,
  hinted,
  invalidField,
  nullable,
  optional,
  Refusal,
  refuse,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { checkRoomForMark, MARK_DICE, markForSpell, markRow } from '../marks/gain-mark.js';
import { Character, checkMagician, inPlay, MOST_SPELLS } from '../sheet/character.js';
import { Mark, type MarkRow } from '../sheet/mark.js';
import { Spell } from '../spells/spell.js';
import { SpellLearned, type Means } from './events.js';

export const Learned = Type.Object({ mark: nullable(Mark, { description: 'What it cost a mystic' }) });

export function checkCanLearn(magician: Character, spell: Spell): Refusal | undefined {
  const { name, spells } = magician;
  if (spells.includes(spell.id)) return refuse('already-known', `${name} already knows ${spell.name}.`);
  if (spells.length >= MOST_SPELLS) {
    return refuse(
      'limit-reached',
      `${name} knows ${MOST_SPELLS} spells. The Judge can strike some on the sheet.`,
    ).pointingTo('UpdateCharacter');
  }
  return checkMagician(magician) ?? checkRoomForMark(magician);
}

export function learn(
  id: string,
  spell: Spell,
  by: Means,
  world: RuleContext,
  chosen?: MarkRow,
): Mark | null {
  world.record(Character, id, SpellLearned({ spell: spell.id, by }));
  return markForSpell(id, spell, { chosen }, world);
}

class LearnSpell extends withFields({
  character: field.ref(Character),
  spell: field.refByName(Spell),
  mark: hinted(
    optional(
      field.openWord(),
      'The mark that a mystic gains, from the table `marks`. By default it is rolled',
    ),
    { suggests: { table: 'marks' } },
  ),
}) {}

export const learnSpell = defineCommand({
  name: 'LearnSpell',
  summary: 'Grants a spell at once, with no study and no save. A mystic gains its mark.',
  presentation: {
    title: 'Grant a spell',
    topic: 'Learning',
    keywords: 'learn teach give',
    startsFrom: { character: { tradition: ['mystic', 'sorcerer'] }, spell: {} },
    headlines: [['The spell is learned', 'good']],
    leads: ['mark'],
  },
  role: 'judge',
  body: LearnSpell,
  rolls: MARK_DICE,
  result: Learned,
  decide(command, world) {
    const magician = inPlay(command.character, world);
    if (magician instanceof Refusal) return magician;
    const spell = world.get(Spell, command.spell);
    const chosen =
      checkCanLearn(magician, spell) ??
      (command.mark === undefined ? undefined : markRow(command.mark, world));
    if (chosen instanceof Refusal) return chosen;
    if (chosen && magician.tradition !== 'mystic')
      return invalidField('mark', 'must be left out: only a mystic is marked');
    return { mark: learn(magician.id, spell, 'judge', world, chosen) };
  },
});

class ChooseSpell extends withFields({
  character: field.actor,
  spell: field.refByName(Spell),
}) {}

export const chooseSpell = defineCommand({
  name: 'ChooseSpell',
  summary: 'Takes one of a new magician’s starting spells, of any level. A mystic gains its mark.',
  presentation: {
    title: 'Choose a starting spell',
    topic: 'Learning',
    keywords: 'learn free',
    startsFrom: { character: { freeSpells: true }, spell: {} },
    headlines: [['The spell is chosen', 'good']],
    leads: ['mark'],
  },
  role: 'player',
  body: ChooseSpell,
  // It only fills in what the magician has always known.
  needs: [],
  rolls: MARK_DICE,
  result: Learned,
  decide(command, world) {
    const magician = world.get(Character, command.character);
    const spell = world.get(Spell, command.spell);
    const refusal = checkCanLearn(magician, spell);
    if (refusal) return refusal;
    if (magician.freeSpells === 0) {
      return refuse(
        'no-free-spells',
        `${magician.name} has no starting spells left to choose. Study the spell instead.`,
      ).pointingTo('StudySpell');
    }
    return { mark: learn(magician.id, spell, 'choice', world) };
  },
});
