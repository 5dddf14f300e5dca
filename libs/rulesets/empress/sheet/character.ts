import {
  CHARACTER,
  clamp,
  idOf,
  inPlayGetter,
  kind,
  nullable,
  oneOf,
  refuse,
  shownWhole,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { checkPlayed, type Retrying } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { HIGHEST_SCORE, LARGEST_MODIFIER, Modifiers } from '../abilities.js';
import { Spell } from '../spells/spell.js';
import { NATURES } from '../words.js';
import type { Borne } from './effect.js';
import type { Focus } from './focus.js';
import { MARK_TYPES, type Mark } from './mark.js';

export const TRADITIONS = ['mystic', 'sorcerer', 'none'] as const;
export type Tradition = (typeof TRADITIONS)[number];

export const STRAINS = ['physical', 'mental'] as const;
export type Strain = (typeof STRAINS)[number];

export const MOST_SPELLS = 200;
export const MOST_COORDINATES = 100;

/** What the Judge writes. Scores stand before spells, fatigue and damage, and after marks. */
export const Sheet = Type.Object({
  name: Type.String(),
  tradition: oneOf(TRADITIONS),
  level: Type.Integer({ description: 'As a magician' }),
  modifiers: Modifiers,
  toughness: Type.Integer(),
  dexterity: Type.Integer(),
  luck: Type.Integer(),
  hitPoints: nullable(Type.Integer(), { description: 'The maximum. Null if the game keeps them itself' }),
  cantrips: nullable(Type.Integer(), { description: 'The skill of folk magic. Null if untrained' }),
  markType: oneOf(MARK_TYPES),
  strain: oneOf(STRAINS),
  spells: Type.Array(idOf(Spell)),
  freeSpells: Type.Integer({ description: 'Starting spells still to be chosen' }),
  texts: Type.Array(idOf(Spell), { description: 'The spells of which it holds a text to study' }),
  coordinates: Type.Array(Type.String(), { description: 'Places to which it can open a gate without error' }),
  inSunlight: Type.Boolean(),
  nature: oneOf(NATURES, { description: 'What it is, for the spells that mind' }),
  dead: Type.Boolean(),
});
export type Sheet = Static<typeof Sheet>;

export const LOSSES = [
  'fatigue',
  'damage',
  'mentalFatigue',
  'mentalDamage',
  'madness',
  'wounds',
  'luckSpent',
] as const;
export type Loss = (typeof LOSSES)[number];

export const Losses = Type.Object({
  fatigue: Type.Integer({ description: 'Toughness lost to fatigue' }),
  damage: Type.Integer({ description: 'Toughness lost to damage' }),
  mentalFatigue: Type.Integer(),
  mentalDamage: Type.Integer(),
  madness: Type.Integer({ description: 'Madnesses received; the Judge says what they are' }),
  wounds: Type.Integer({ description: 'Hit points lost' }),
  luckSpent: Type.Integer(),
});
export type Losses = Static<typeof Losses>;

export const AILMENT_KINDS = ['disease', 'injury'] as const;

export const Ailment = shownWhole({
  name: Type.String(),
  kind: oneOf(AILMENT_KINDS),
  severity: Type.Integer(),
  incurable: Type.Boolean({ description: 'Its cure has failed, and only mightier magic will serve' }),
  failedAtLevel: Type.Optional(
    Type.Integer({ description: 'Of the highest spell that has failed to cure it' }),
  ),
});
export type Ailment = Static<typeof Ailment>;

export const FailedStudy = shownWhole({
  spell: idOf(Spell),
  level: Type.Integer({ description: 'The level that the magician must pass to try again' }),
});

export const Restriction = Type.Object({ spell: idOf(Spell), needs: Type.String() });

export interface Character extends Retrying, Readonly<Sheet>, Readonly<Losses> {
  readonly marks: Mark[];
  /** The highest numbers given so far. None is used twice. */
  readonly lastMark: number;
  readonly lastCasting: number;
  /** After a retcon, the last need not have had the highest number. */
  readonly highestCasting: number;
  readonly lastNumber?: number;
  /** Seconds of ceremony, until which a mystic's powers are lost. */
  readonly cleansingOwed: number;
  readonly foci: Focus[];
  readonly effects: readonly Borne[];
  readonly ailments: Ailment[];
  readonly failedStudies: Static<typeof FailedStudy>[];
  readonly restrictions: Static<typeof Restriction>[];
  readonly consents: string[];
}

export const Character = kind<Character>(CHARACTER);

export const inPlay = inPlayGetter(Character);

/** The caller's own character, busy or not. */
export function ownCharacter(id: string, world: RuleContext): Character | Refusal {
  return checkPlayed(id, world) ?? world.get(Character, id);
}

export function checkMagician({ name, tradition }: Character): Refusal | undefined {
  if (tradition !== 'none') return undefined;
  return refuse(
    'not-a-magician',
    `${name} is neither mystic nor sorcerer. The Judge can give them a tradition.`,
  ).pointingTo('UpdateCharacter');
}

/**
 * The scores that the sheet shows. The state has the plain sum of what was written and of each mark, and the bounds
 * apply only here, so that losing a mark gives back just what it took.
 */
export function boundedScores({ modifiers, toughness, dexterity }: Character) {
  const modifier = (value: number) => clamp(value, -LARGEST_MODIFIER, LARGEST_MODIFIER);
  return {
    modifiers: { ...modifiers, mind: modifier(modifiers.mind), spirit: modifier(modifiers.spirit) },
    toughness: clamp(toughness, 1, HIGHEST_SCORE),
    dexterity: clamp(dexterity, 1, HIGHEST_SCORE),
  };
}
