import {
  because,
  counted,
  defineEvent,
  inWords,
  listed,
  on,
  pickFields,
  startsWith,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { FailedStudy, Sheet, type Character } from './character.js';

const OWNERS_FIELDS = [
  'tradition',
  'modifiers',
  'toughness',
  'dexterity',
  'luck',
  'hitPoints',
  'cantrips',
  'markType',
  'strain',
  'spells',
  'freeSpells',
  'texts',
  'coordinates',
  'inSunlight',
  'nature',
  'dead',
] as const;

export const CharacterCreated = defineEvent(
  'CharacterCreated',
  'A character entered play. Any starting marks and losses follow as events of their own.',
  { ...Sheet.properties, ...Type.Partial(Type.Pick(Sheet, ['nature', 'dead'])).properties },
  {
    shownTo: { everyone: ['name', 'level'], owner: OWNERS_FIELDS },
    tell: ({ name, tradition, level, spells }) =>
      tradition === 'none'
        ? `${name} entered play.`
        : `${name} entered play as a ${tradition} of level ${level}, knowing ${counted(spells.length, 'spell')}.`,
  },
);

export const CharacterUpdated = defineEvent(
  'CharacterUpdated',
  'The Judge rewrote these parts of the sheet.',
  {
    ...Type.Partial(Sheet).properties,
    failedStudies: Type.Optional(Type.Array(FailedStudy)),
    reason: Type.String(),
  },
  {
    shownTo: { everyone: ['name', 'level'], owner: [...OWNERS_FIELDS, 'failedStudies'] },
    tell(changes, { subject }) {
      const parts = Object.keys(Sheet.properties).filter((part) => part in changes);
      return `The Judge revised the ${parts.length > 0 ? listed(parts.map(inWords)) : 'sheet'} of ${subject}${because(changes.reason)}.`;
    },
  },
);

export const BLANK_SHEET: Sheet = {
  name: '',
  tradition: 'none',
  level: 0,
  modifiers: { mind: 0, spirit: 0, toughness: 0, dexterity: 0 },
  toughness: 10,
  dexterity: 10,
  luck: 10,
  hitPoints: null,
  cantrips: null,
  markType: 'transformation',
  strain: 'physical',
  spells: [],
  freeSpells: 0,
  texts: [],
  coordinates: [],
  inSunlight: false,
  nature: 'unstated',
  dead: false,
};

export const sheetReducers = [
  startsWith(CharacterCreated, (id, sheet): Character => ({
    id,
    ...BLANK_SHEET,
    ...pickFields(Sheet, sheet),
    fatigue: 0,
    damage: 0,
    mentalFatigue: 0,
    mentalDamage: 0,
    madness: 0,
    wounds: 0,
    luckSpent: 0,
    marks: [],
    lastMark: 0,
    lastCasting: 0,
    highestCasting: 0,
    cleansingOwed: 0,
    foci: [],
    effects: [],

    ailments: [],
    failedStudies: [],
    restrictions: [],
    consents: [],
    activity: null,
    retired: false,
  })),
  on(CharacterUpdated, (character: Character, changes) => ({
    ...character,
    ...pickFields(Sheet, changes),
    failedStudies: changes.failedStudies ?? character.failedStudies,
  })),
];
