import { because, defineEvent, on, pickFields, startsWith } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Sheet, type Character } from './character.js';

const OWNERS_FIELDS = [
  'castingLevel',
  'abilities',
  'spellcraft',
  'alchemy',
  'useMagicDevice',
  'treatInjury',
  'will',
  'fortitude',
  'reflex',
  'maxHealth',
  'maxHitPoints',
  'spells',
  'sentient',
  'corruption',
  'victims',
  'obsessed',
] as const;

export const CharacterCreated = defineEvent(
  'CharacterCreated',
  'A character entered play at full health. Any less follows as an event of its own.',
  {
    ...Sheet.properties,
    ...Type.Partial(Type.Pick(Sheet, ['reflex', 'maxHitPoints'])).properties,
    hitPoints: Type.Integer(),
  },
  {
    shownTo: { everyone: ['name', 'level'], owner: [...OWNERS_FIELDS, 'hitPoints'] },
    tell: ({ castingLevel, maxHealth }, { subject }) =>
      `${subject} entered play with casting level ${castingLevel} and ${maxHealth} health.`,
  },
);

export const CharacterUpdated = defineEvent(
  'CharacterUpdated',
  'The Judge rewrote these parts of the sheet.',
  { ...Type.Partial(Sheet).properties, reason: Type.String() },
  {
    shownTo: { everyone: ['name', 'level'], owner: OWNERS_FIELDS },
    tell: ({ reason }, { subject }) => `The Judge rewrote the sheet of ${subject}${because(reason)}.`,
  },
);

/** What a sheet says where the Judge says nothing. */
export const BLANK_SHEET: Sheet = {
  name: '',
  level: 1,
  castingLevel: 0,
  abilities: { int: 10, wis: 10 },
  spellcraft: null,
  alchemy: null,
  useMagicDevice: null,
  treatInjury: 0,
  will: 0,
  fortitude: 0,
  reflex: 0,
  maxHealth: 1,
  maxHitPoints: 1,
  spells: [],
  sentient: true,
  corruption: 0,
  victims: 0,
  obsessed: false,
};

export const sheetReducers = [
  startsWith(CharacterCreated, (id, sheet, time): Character => ({
    id,
    ...BLANK_SHEET,
    maxHitPoints: Math.max(1, sheet.hitPoints),
    ...pickFields(Sheet, sheet),
    health: sheet.maxHealth,
    hitPoints: sheet.hitPoints,
    recoversAt: null,

    consents: [],
    vessels: [],
    ritual: null,
    memorized: [],
    spellBook: null,
    sleptAt: time,
    studied: false,
    converter: null,
    energy: { sacrificed: 0, siphoned: 0, fadesAt: null },
    sources: [],
    acquired: 0,
    activity: null,
    retired: false,
  })),
  on(CharacterUpdated, (character: Character, changes) => ({ ...character, ...pickFields(Sheet, changes) })),
];
