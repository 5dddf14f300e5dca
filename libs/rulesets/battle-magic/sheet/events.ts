import { because, defineEvent, objectShowing, on, pickFields, startsWith } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { ABILITIES, Abilities } from '../abilities.js';
import { Sheet, type Character } from './character.js';

const scores = objectShowing(ABILITIES, Abilities.properties, {
  description: 'Before corruption and spent CON',
});

const OWNERS_FIELDS = [
  'saveVsMagic',
  'hitPoints',
  'missile',
  'spells',
  'corruptionModifier',
  'scores',
] as const;

export const CharacterCreated = defineEvent(
  'CharacterCreated',
  'A character entered play.',
  { ...Sheet.properties, scores },
  {
    shownTo: { everyone: ['name', 'level'], owner: OWNERS_FIELDS },
    tell: ({ level, scores: { con } }, { subject }) =>
      `${subject} entered play at level ${level}, with CON ${con}.`,
  },
);

export const CharacterUpdated = defineEvent(
  'CharacterUpdated',
  'The Judge rewrote these parts of the sheet.',
  { ...Type.Partial(Sheet).properties, scores: Type.Optional(scores), reason: Type.String() },
  {
    shownTo: { everyone: ['name', 'level'], owner: OWNERS_FIELDS },
    tell: ({ reason }, { subject }) => `The Judge rewrote the sheet of ${subject}${because(reason)}.`,
  },
);

export function sheetParts(changes: Partial<Sheet>): Partial<Sheet> {
  const { spells } = changes;
  return { ...pickFields(Sheet, changes), ...(spells && { spells: [...new Set(spells)] }) };
}

export const sheetReducers = [
  startsWith(
    CharacterCreated,
    (
      id,
      { name, level, saveVsMagic, hitPoints, missile, spells, corruptionModifier, scores },
    ): Character => ({
      id,
      name,
      level,
      saveVsMagic,
      hitPoints,
      missile,
      spells,
      corruptionModifier,
      scores,
      conSpent: 0,
      conRecoversAt: null,
      damage: 0,
      diedAt: null,
      consents: [],
      effects: [],
      corruptions: [],
      castings: { ambiguous: 0, fire: 0, cold: 0, lightning: 0 },
      activity: null,
      retired: false,
    }),
  ),
  on(CharacterUpdated, (character: Character, changes) => ({
    ...character,
    ...sheetParts(changes),
    scores: changes.scores ?? character.scores,
  })),
];
