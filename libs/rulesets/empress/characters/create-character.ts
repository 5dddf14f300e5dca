import {
  defineCommand,
  field,
  IdResult,
  NEW_ID,
  optional,
  rare,
  Refusal,
  required,
  withFields,
} from '@leyline/kernel/public';
import { MARK_DICE, markForSpell } from '../marks/gain-mark.js';
import { EmpressOptions } from '../options.js';
import { Character, TRADITIONS, type Sheet } from '../sheet/character.js';
import { BLANK_SHEET, CharacterCreated } from '../sheet/events.js';
import { Spell } from '../spells/spell.js';
import { magicianLevel, SheetDetails, writeDetails, writeLosses } from './sheet-details.js';

const STARTING_SPELLS = 3;
const STARTING_MARKS = ['included', 'applied', 'none'] as const;

class CreateCharacter extends withFields(SheetDetails, {
  id: NEW_ID,
  name: field.name,
  tradition: field.word(TRADITIONS),
  level: required(magicianLevel, 'As a magician'),
  startingMarks: rare(
    optional(
      field.word(STARTING_MARKS),
      'A mystic’s starting spells each bring a mark. Its changes are `included` in the given scores (the default) or `applied` to them; `none` rolls no marks',
    ),
  ),
}) {}

export const createCharacter = defineCommand({
  name: 'CreateCharacter',
  summary: 'Brings a character into play as the sheet stands. A magician given no `spells` may choose three.',
  presentation: {
    title: 'New character',
    topic: 'Characters',
    keywords: 'create add npc player',
    headlines: [['The character enters play', 'good']],
  },
  role: 'judge',
  body: CreateCharacter,
  rolls: MARK_DICE,
  result: IdResult,
  decide(command, world) {
    const id = world.newId(Character, command);
    if (id instanceof Refusal) return id;
    const { tradition, spells, startingMarks = 'included' } = command;
    const sheet: Sheet = {
      ...BLANK_SHEET,
      strain: world.rules.options(EmpressOptions).strain ?? BLANK_SHEET.strain,
      freeSpells: tradition === 'none' || spells ? 0 : STARTING_SPELLS,
      ...writeDetails(command, BLANK_SHEET.modifiers),
    };
    world.record(Character, id, CharacterCreated(sheet));
    for (const spell of startingMarks === 'none' ? [] : sheet.spells) {
      markForSpell(id, world.get(Spell, spell), { included: startingMarks === 'included' }, world);
    }
    writeLosses(id, command, { cause: 'creation' }, world);
    return { id };
  },
});
