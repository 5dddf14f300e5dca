import { defineEvent, listed, on, startsWith } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { UNCHANGED } from '../alignment/alignment.js';
import { UNSCHOOLED } from '../arcanist/arcana.js';
import { UNBOUND } from '../binding/vessel.js';
import { FRESH_DAY } from '../day/today.js';
import { UNSWORN } from '../vaudin/service.js';
import { Sheet, type Character } from './character.js';

export const CharacterCreated = defineEvent(
  'CharacterCreated',
  'A character entered play. Any damage and spell levels follow as events of their own.',
  Sheet.properties,
  {
    publicFields: ['name', 'level'],
    tell: ({ name, level }) => `${name} entered play at level ${level}.`,
  },
);

export const CharacterUpdated = defineEvent(
  'CharacterUpdated',
  'The Judge rewrote these parts of the sheet.',
  { ...Type.Partial(Sheet).properties, reason: Type.String() },
  {
    publicFields: ['name', 'level'],
    tell: ({ reason, ...changes }, { subject }) =>
      `The Judge revised ${subject}’s ${listed(Object.keys(changes)) || 'sheet'} (${reason}).`,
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
