import { defineEvent, listed, on, startsWith } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { because } from '../phrases.js';
import { UNEXPOSED } from '../residence/exposure.js';
import { Sheet, type Character } from './character.js';

export const CharacterCreated = defineEvent(
  'CharacterCreated',
  'A character entered play. Any starting corruption and stigma follow as events of their own.',
  {
    ...Sheet.properties,
    corruptionStage: Type.Integer({ description: 'The stages that the starting corruption has passed' }),
  },
  {
    tell: ({ kind, level, alignment }, { subject }) =>
      `${subject} entered play as a ${alignment} ${kind === 'none' ? 'character' : kind} of level ${level}.`,
    publicFields: ['name', 'level'],
  },
);

export const CharacterUpdated = defineEvent(
  'CharacterUpdated',
  'The Judge rewrote these parts of the sheet.',
  { ...Type.Partial(Sheet).properties, reason: Type.String() },
  {
    tell: (changes, { subject }) => {
      const parts = Object.keys(Sheet.properties).filter((part) => part in changes);
      return `The Judge revised the ${parts.length > 0 ? listed(parts) : 'sheet'} of ${subject}${because(changes.reason)}.`;
    },
    publicFields: ['name', 'level'],
  },
);

/** The parts of the sheet that `changes` has, and nothing else that an event may carry. */
function rewritten(sheet: Sheet, changes: Partial<Sheet>): Sheet {
  return {
    name: changes.name ?? sheet.name,
    kind: changes.kind ?? sheet.kind,
    level: changes.level ?? sheet.level,
    alignment: changes.alignment ?? sheet.alignment,
    abilities: changes.abilities ?? sheet.abilities,
    traditions: changes.traditions ?? sheet.traditions,
    implements: changes.implements ?? sheet.implements,
    repertoire: changes.repertoire ?? sheet.repertoire,
    codices: changes.codices ?? sheet.codices,
    proficiencies: changes.proficiencies ?? sheet.proficiencies,
    weaknesses: changes.weaknesses ?? sheet.weaknesses,
    weaknessInLieu: changes.weaknessInLieu ?? sheet.weaknessInLieu,
  };
}

export const sheetReducers = [
  startsWith(CharacterCreated, (id, { corruptionStage, ...sheet }): Character => ({
    id,
    ...rewritten(sheet, {}),
    stigma: 0,
    corruption: 0,
    corruptionStage,
    weaknessesOwed: 0,
    recentUses: [],
    offers: [],
    residence: null,
    exposure: UNEXPOSED,
    activity: null,
    retired: false,
  })),
  on(CharacterUpdated, (character: Character, changes) => ({
    ...character,
    ...rewritten(character, changes),
  })),
];
