import {
  because,
  capitalized,
  counted,
  defineEvent,
  inWords,
  listed,
  objectShowing,
  on,
  oneOf,
  ownValue,
  pickFields,
  quantity,
  startsWith,
  withArticle,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { UNEXPOSED } from '../places/residents.js';
import { ABILITIES } from '../words/creatures.js';
import { Abilities } from './abilities.js';
import { CLEARABLE, Sheet, type Character, type Drain } from './character.js';

const OWNERS_FIELDS = [
  'kind',
  'alignment',
  'abilities',
  'traditions',
  'implements',
  'repertoire',
  'codices',
  'proficiencies',
  'weaknesses',
  'weaknessInLieu',
  'class',
  'race',
  'progression',
  'primeRequisite',
  'companion',
  'maxHitPoints',
  'saves',
  'spellBooks',
  'scrolls',
  'foreignCodices',
] as const;

export const CharacterCreated = defineEvent(
  'CharacterCreated',
  'A character entered play. Any starting corruption and stigma follow as events of their own.',
  {
    ...Sheet.properties,
    corruptionStage: Type.Integer({ description: 'The stages that the starting corruption has passed' }),
  },
  {
    shownTo: { everyone: ['name', 'level'], owner: [...OWNERS_FIELDS, 'corruptionStage'] },
    tell: ({ kind, level, alignment }, { subject }) =>
      `${subject} entered play as a ${alignment} ${kind === 'none' ? 'character' : kind} of level ${level}.`,
  },
);

/** How far corruption has taken a character. */
export const Stage = Type.Object({ corruptionStage: Type.Integer(), weaknessesOwed: Type.Integer() });

export const CharacterUpdated = defineEvent(
  'CharacterUpdated',
  'The Judge rewrote these parts of the sheet.',
  {
    ...Type.Partial(Sheet).properties,
    cleared: Type.Optional(
      Type.Array(oneOf(CLEARABLE), { description: 'The parts that the sheet is now without' }),
    ),
    ...Type.Partial(Stage).properties,
    baseAbilities: Type.Optional(Abilities),
    atonedAtLevel: Type.Optional(Type.Integer()),
    alignmentForced: Type.Optional(Type.Boolean()),
    reason: Type.String(),
  },
  {
    shownTo: {
      everyone: ['name', 'level'],
      owner: [
        ...OWNERS_FIELDS,
        'cleared',
        'corruptionStage',
        'weaknessesOwed',
        'baseAbilities',
        'atonedAtLevel',
        'alignmentForced',
      ],
    },
    tell: (changes, { subject }) => {
      const parts = [
        ...[...Object.keys(Sheet.properties), 'corruptionStage'].filter((part) => part in changes),
        ...(changes.cleared ?? []),
      ];
      return `The Judge revised the ${parts.length > 0 ? listed(parts.map(inWords)) : 'sheet'} of ${subject}${because(changes.reason)}.`;
    },
  },
);

export const ScoreChange = objectShowing(['ability', 'change', 'score', 'base'], {
  ability: oneOf(ABILITIES),
  change: quantity('modifier'),
  score: Type.Integer(),
  base: Type.Optional(Type.Integer({ description: 'What it is without effects, if that differs' })),
});
export type ScoreChange = Static<typeof ScoreChange>;

export function withScore(character: Character, { ability, score, base = score }: ScoreChange): Character {
  const { abilities, shifted } = character;
  return {
    ...character,
    abilities: { ...abilities, [ability]: score },
    ...((shifted ?? base !== score) && { shifted: { ...shifted, [ability]: score - base } }),
  };
}

function shiftsBetween(bases: Abilities, scores: Abilities): Partial<Abilities> {
  return Object.fromEntries(ABILITIES.map((ability) => [ability, scores[ability] - bases[ability]]));
}

const SCORE_CAUSES = ['mishap', 'curse', 'cure', 'spell'] as const;
export type ScoreCause = (typeof SCORE_CAUSES)[number];

export const ScoreChanged = defineEvent(
  'ScoreChanged',
  'Magic lowered an ability score, or a cure gave it back.',
  { ...ScoreChange.properties, cause: oneOf(SCORE_CAUSES) },
  {
    shownTo: { owner: ['ability', 'change', 'score', 'base', 'cause'] },
    tell: ({ ability, change, score, cause }, { subject }) =>
      `${capitalized(withArticle(inWords(cause)))} ${change < 0 ? 'lowered' : 'raised'} the ${ability.toUpperCase()} of ${subject} by ${Math.abs(change)}, to ${score}.`,
    tally: ({ ability, change }) => ({ scores: { [ability]: change } }),
  },
);

export const LevelsDrained = defineEvent(
  'LevelsDrained',
  'The character lost levels of experience; `change` is negative.',
  { change: Type.Integer(), level: Type.Integer() },
  {
    shownTo: { everyone: ['level'], owner: ['change'] },
    tell: ({ change, level }, { subject }) =>
      `${subject} was drained of ${counted(-change, 'level')}, to level ${level}.`,
    tally: ({ change }) => ({ levelsDrained: -change }),
  },
);

/** The Judge's own word on an alignment leaves an atonement nothing to restore. One that magic forces does not. */
function realigned(character: Character, to = character.alignment, isForced = false): Character {
  if (to === character.alignment) return character;
  const { trueAlignment = character.alignment, ...unforced } = character;
  if (isForced) return to === trueAlignment ? unforced : { ...unforced, trueAlignment };
  const { formerAlignment, ...rest } = unforced;
  return rest;
}

export const sheetReducers = [
  startsWith(CharacterCreated, (id, { corruptionStage, ...sheet }): Character => ({
    id,
    ...pickFields(Sheet, sheet),
    stigma: 0,
    corruption: 0,
    corruptionStage,
    weaknessesOwed: 0,
    recentUses: [],
    offers: [],
    consents: [],
    residence: null,
    exposure: UNEXPOSED,
    activity: null,
    retired: false,
  })),
  on(CharacterUpdated, (character: Character, changes) => {
    const { drained, weaknesses } = character;
    const { abilities, baseAbilities, atonedAtLevel } = changes;
    // What a weakness took is no longer known once the Judge has written another count of it.
    const stands = ([weakness]: [string, Drain]) =>
      ownValue(changes.weaknesses ?? weaknesses, weakness) === ownValue(weaknesses, weakness);
    const rewritten = {
      ...realigned(character, changes.alignment, changes.alignmentForced),
      ...pickFields(Sheet, changes),
      ...pickFields(Stage, changes),
      ...(abilities && baseAbilities && { shifted: shiftsBetween(baseAbilities, abilities) }),
      ...(atonedAtLevel !== undefined && { atonedAtLevel }),
      ...(drained && { drained: Object.fromEntries(Object.entries(drained).filter(stands)) }),
    };
    for (const part of changes.cleared ?? []) Reflect.deleteProperty(rewritten, part);
    return rewritten;
  }),
  on(ScoreChanged, (character: Character, change) => withScore(character, change)),
  on(LevelsDrained, (character: Character, { level }) => ({ ...character, level })),
];
