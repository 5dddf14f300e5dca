import {
  defineCommand,
  field,
  hinted,
  invalidField,
  optional,
  Refusal,
  required,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character, inPlay } from '../sheet/character.js';
import { Mark, MARK_TYPES, type MarkRow } from '../sheet/mark.js';
import { WORST_SEVERITY } from '../spells/price.js';
import { HIGHEST_SPELL_LEVEL } from '../spells/spell.js';
import {
  checkRoomForMark,
  gainMark,
  loseMark,
  MARK_DICE,
  markBorne,
  markRow,
  rollMark,
} from './gain-mark.js';

class GiveMark extends withFields({
  character: field.ref(Character),
  mark: hinted(optional(field.openWord(), 'From the table `marks`'), { suggests: { table: 'marks' } }),
  severity: optional(field.integer(1, WORST_SEVERITY), 'To roll one instead'),
  markType: optional(field.word(MARK_TYPES), 'Of a rolled mark. By default, the character’s own'),
  spellLevel: optional(
    field.integer(1, HIGHEST_SPELL_LEVEL),
    'For a stricture’s DC and cleansing. By default, its severity',
  ),
  included: hinted(optional(field.flag, 'The sheet’s scores already allow for it'), {
    rare: true,
    title: 'Already in the scores',
  }),
}) {}

function rowFor(
  { mark, severity, markType }: GiveMark,
  mystic: Character,
  world: RuleContext,
): MarkRow | Refusal {
  if (mark !== undefined && severity === undefined && markType === undefined) return markRow(mark, world);
  if (mark === undefined && severity !== undefined)
    return rollMark(mystic.id, markType ?? mystic.markType, severity, world);
  return invalidField('mark', 'must be given alone, or else left out for a `severity` to roll on');
}

export const giveMark = defineCommand({
  name: 'GiveMark',
  summary: 'Gives a character a mark that the Judge picks or rolls.',
  presentation: {
    title: 'Give a mark',
    topic: 'Marks',
    keywords: 'corruption purification transformation',
    headlines: [['A mark appears', 'warn']],
    leads: ['mark'],
  },
  role: 'judge',
  body: GiveMark,
  rolls: MARK_DICE,
  result: Type.Object({ mark: Mark }),
  decide(command, world) {
    const mystic = inPlay(command.character, world);
    if (mystic instanceof Refusal) return mystic;
    const row = checkRoomForMark(mystic) ?? rowFor(command, mystic, world);
    if (row instanceof Refusal) return row;
    const { spellLevel = row.severity, included } = command;
    return { mark: gainMark(mystic.id, row, { spell: null, spellLevel, included }, world) };
  },
});

class RemoveMark extends withFields({
  character: field.ref(Character),
  mark: hinted(required(field.openWord(), 'One of those on the sheet'), {
    suggests: { from: 'character', list: 'marks', key: 'id', label: ['id', 'type'] },
  }),
  reason: field.prose,
}) {}

export const removeMark = defineCommand({
  name: 'RemoveMark',
  summary: 'Takes a mark away, and undoes its changes to the sheet.',
  presentation: {
    title: 'Remove a mark',
    topic: 'Marks',
    keywords: 'cure',
    use: 'seldom',
    startsFrom: { character: { marks: true } },
    headlines: [['The mark is gone', 'plain']],
    leads: ['mark'],
  },
  role: 'judge',
  body: RemoveMark,
  result: Type.Object({ mark: Mark }),
  decide({ character, mark: id, reason }, world) {
    const mystic = inPlay(character, world);
    const mark = mystic instanceof Refusal ? mystic : markBorne(mystic, id);
    if (mark instanceof Refusal) return mark;
    loseMark(character, mark, { cause: 'judge', reason }, world);
    return { mark };
  },
});
