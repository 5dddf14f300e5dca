import { because, defineEvent, listed, on, startsWith } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { UNCHANGED } from '../alignment/alignment.js';
import { UNSCHOOLED } from '../arcanist/arcana.js';
import { UNBOUND } from '../binding/vessel.js';
import { FRESH_DAY } from '../day/today.js';
import { UNSWORN } from '../vaudin/service.js';
import { Sheet, type Character } from './character.js';

const OWNERS_FIELDS = [
  'classes',
  'race',
  'npc',
  'alignment',
  'deity',
  'abilities',
  'feats',
  'maxHitPoints',
  'fortitude',
  'diplomacy',
  'levelsEarned',
  'inTown',
  'loa',
  'hasSpellbook',
  'spells',
] as const;

export const CharacterCreated = defineEvent(
  'CharacterCreated',
  'A character entered play. Any damage and spell levels follow as events of their own.',
  Sheet.properties,
  {
    shownTo: { everyone: ['name', 'level'], owner: OWNERS_FIELDS },
    tell: ({ name, level }) => `${name} entered play at level ${level}.`,
  },
);

export const CharacterUpdated = defineEvent(
  'CharacterUpdated',
  'The Judge rewrote these parts of the sheet.',
  { ...Type.Partial(Sheet).properties, reason: Type.String() },
  {
    shownTo: { everyone: ['name', 'level'], owner: OWNERS_FIELDS },
    tell: ({ reason, ...changes }, { subject }) =>
      `The Judge revised ${subject}’s ${listed(Object.keys(changes)) || 'sheet'}${because(reason)}.`,
  },
);

export const sheetReducers = [
  startsWith(CharacterCreated, (id, sheet): Character => ({
    id,
    ...sheet,
    ...UNBOUND,
    ...UNCHANGED,
    ...UNSCHOOLED,
    ...UNSWORN,
    damage: 0,
    stable: false,
    effects: [],
    consents: [],
    inHand: [],
    today: FRESH_DAY,
    activity: null,
    retired: false,
  })),
  on(CharacterUpdated, (character: Character, { reason, ...changes }) => ({ ...character, ...changes })),
];
