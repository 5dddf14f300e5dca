import { because, defineEvent, inWords, listed, on, startsWith } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { UNSCHOOLED } from '../sheet/arcana.js';
import { Sheet, type Character } from '../sheet/character.js';
import { shiftOf } from '../sheet/scores.js';
import { UNSWORN } from '../sheet/service.js';
import { FRESH_DAY } from '../sheet/today.js';
import { UNBOUND } from '../sheet/vessels.js';
import { eachAbility } from '../terms/abilities.js';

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
  'reflex',
  'will',
  'hasSoul',
  'diplomacy',
  'levelsEarned',
  'inTown',
  'loa',
  'hasSpellbook',
  'spells',
] as const;

/** For the parts of a sheet that the oldest events lack. */
export const LATER_DEFAULTS = { reflex: 0, will: 0, hasSoul: true };
const LATER = ['reflex', 'will', 'hasSoul'] as const;

export const CharacterCreated = defineEvent(
  'CharacterCreated',
  'A character entered play. Any damage and spell levels follow as events of their own.',
  { ...Type.Omit(Sheet, LATER).properties, ...Type.Partial(Type.Pick(Sheet, LATER)).properties },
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
      `The Judge revised ${subject}’s ${
        listed(
          Object.keys(Sheet.properties)
            .filter((part) => part in changes)
            .map(inWords),
        ) || 'sheet'
      }${because(reason)}.`,
  },
);

export const sheetReducers = [
  startsWith(CharacterCreated, (id, sheet): Character => ({
    id,
    ...LATER_DEFAULTS,
    ...sheet,
    ...UNBOUND,
    ...UNSCHOOLED,
    ...UNSWORN,
    damage: 0,
    stable: false,
    quest: null,
    effects: [],
    consents: [],
    inHand: [],
    today: FRESH_DAY,
    activity: null,
    retired: false,
  })),
  on(CharacterUpdated, (character: Character, { reason, abilities, ...changes }) => ({
    ...character,
    ...changes,
    ...(abilities && {
      abilities: eachAbility((ability) => abilities[ability] - shiftOf(character, ability)),
    }),
  })),
];
