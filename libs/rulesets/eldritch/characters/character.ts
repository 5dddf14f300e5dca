import {
  CHARACTER,
  hinted,
  idOf,
  inPlayGetter,
  integerBetween,
  kind,
  objectShowing,
  oneOf,
  refuse,
  term,
  type Refusal,
} from '@leyline/kernel/public';
import type { Bearer, Consenting } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import type { Exposure, Residence } from '../places/residents.js';
import { ABILITIES, ALIGNMENTS, type Alignment } from '../words/creatures.js';
import { AnySpell } from '../words/magic.js';
import { Abilities } from './abilities.js';
import type { Effect } from './effect.js';
import { ranksIn } from './proficiencies.js';

export const CHARACTER_KINDS = ['ceremonialist', 'spellcaster', 'spellsinger', 'none'] as const;
export type CharacterKind = (typeof CHARACTER_KINDS)[number];

export const HIGHEST_LEVEL = 14;
export const MOST_HIT_POINTS = 1000;
export const MOST_TEXTS = 400;
export const MOST_CORRUPTION = 10_000_000;

/** With its level, so that a threshold or a cap can be read from the character alone. */
export const KnownSpell = objectShowing(['spell', 'level'], { spell: idOf(AnySpell), level: Type.Integer() });

export const HARDEST_SAVE = 30;

const target = integerBetween(0, HARDEST_SAVE);
export const Saves = objectShowing(['paralysis', 'death', 'blast', 'staffs', 'spells'], {
  paralysis: target,
  death: target,
  blast: target,
  staffs: target,
  spells: target,
});
export type Saves = Static<typeof Saves>;

/** What most sheets leave out. It is absent until it is written, so that a plain character's state stays small. */
const Particulars = Type.Partial(
  Type.Object({
    class: term(),
    race: term(),
    progression: term({ description: 'Of a spellsinger’s spell points' }),
    primeRequisite: oneOf(ABILITIES),
    companion: Type.Boolean({ description: 'Has a totem animal or a familiar' }),
    maxHitPoints: hinted(Type.Integer(), { title: 'Full hit points' }),
    saves: Type.Partial(Saves, { description: 'Targets that replace those of the class' }),
    spellBooks: Type.Array(idOf(AnySpell), {
      description: 'The spells in the books that the character holds',
    }),
    scrolls: Type.Array(idOf(AnySpell), { description: 'One entry for each scroll held' }),
    foreignCodices: Type.Array(
      objectShowing(['spell', 'tradition'], { spell: idOf(AnySpell), tradition: term() }),
      {
        description: 'The ceremonies in codices of other traditions that the character holds',
      },
    ),
  }),
);

/** The parts of a sheet that the Judge can clear. */
export const CLEARABLE = [
  'class',
  'race',
  'progression',
  'primeRequisite',
  'companion',
  'hitPoints',
  'maxHitPoints',
  'saves',
] as const;

const counts = (description: string) => Type.Record(Type.String(), Type.Integer(), { description });

/** What the Judge writes down, less corruption, stigma and present hit points, which have events of their own. */
export const Sheet = Type.Object({
  name: Type.String(),
  kind: oneOf(CHARACTER_KINDS),
  level: Type.Integer(),
  alignment: oneOf(ALIGNMENTS),
  abilities: Abilities,
  traditions: Type.Array(term()),
  implements: counts('The level of each tradition’s set'),
  repertoire: Type.Array(KnownSpell),
  codices: Type.Array(idOf(AnySpell), {
    description: 'The ceremonies in the codices that the character holds',
  }),
  proficiencies: counts('The ranks of each'),
  weaknesses: counts('How many times each was gained'),
  weaknessInLieu: Type.Boolean({ description: 'Takes a weakness rather than a shift of alignment' }),
  ...Particulars.properties,
});
export type Sheet = Static<typeof Sheet>;

/** What the instances of a weakness that came in play took from a score: in all, and the most that one did. */
export interface Drain {
  readonly times: number;
  readonly points: number;
  readonly most: number;
}

/** The layers above declare their own parts of it, such as what it holds. */
export interface Character extends Bearer<Effect>, Readonly<Sheet> {
  readonly stigma: number;
  readonly corruption: number;
  /** The highest multiple of Wisdom that corruption has ever reached. */
  readonly corruptionStage: number;
  readonly weaknessesOwed: number;
  /** Each success at a spell with a limit of use, and when it stops counting. */
  readonly recentUses: readonly {
    readonly spell: string;
    readonly option?: string;
    readonly until: number;
  }[];
  /** The leads whom this character has offered to assist. */
  readonly offers: readonly string[];
  /** The casters who may name it as a subject. */
  readonly consents: readonly string[];
  readonly consentsApart?: Consenting['consentsApart'];
  readonly residence: Residence | null;
  readonly exposure: Exposure;

  // Each of the rest is absent until play first needs it.
  readonly hitPoints?: number;
  /** How far effects hold each of the `abilities` from its base. */
  readonly shifted?: Partial<Abilities>;
  /** By weakness. */
  readonly drained?: Readonly<Record<string, Drain>>;
  /** How far corruption is below the most that it has been. */
  readonly corruptionShed?: number;
  /** The sub-table's roll for each time that the character became Mutated. */
  readonly mutations?: readonly number[];
  /** Since spells were last regained, by spell level from the first. */
  readonly slotsSpent?: readonly number[];
  readonly spellPointsSpent?: number;
  readonly nextRestAt?: number;
  readonly formerAlignment?: Alignment;
  /** From before magic forced another on it. */
  readonly trueAlignment?: Alignment;
  readonly atonedAtLevel?: number;
  /** What the character is, having become undead. */
  readonly undeath?: Readonly<{ hitDice: number; specialAbilities: number; extraHitPoints?: number }>;
}

export const Character = kind<Character>(CHARACTER);

/** A character that a command may still change. */
export const inPlay = inPlayGetter(Character);

/** By kind, by a proficiency, or as a caster with a tradition. */
export function isCeremonialist(character: Character): boolean {
  const { kind, traditions } = character;
  return (
    kind === 'ceremonialist' ||
    (kind !== 'none' && traditions.length > 0) ||
    ranksIn(character, 'ceremonial-magic') > 0
  );
}

export function isSpellsinger(character: Character): boolean {
  return character.kind === 'spellsinger' || ranksIn(character, 'magical-music') > 0;
}

export function isCaster(character: Character): boolean {
  return character.kind !== 'none' || isCeremonialist(character) || isSpellsinger(character);
}

/** One who has magic only by a proficiency works it at level 1. */
export function casterLevel(character: Character): number {
  return character.kind === 'none' && isCaster(character) ? 1 : character.level;
}

/** The same of songs, for any but a spellsinger. */
export function singerLevel({ kind, level }: Character): number {
  return kind === 'spellsinger' ? level : 1;
}

export function checkCaster(character: Character): Refusal | undefined {
  if (isCaster(character)) return undefined;
  return refuse(
    'not-a-caster',
    `${character.name} works no magic. Change their kind on the sheet first.`,
  ).pointingTo('UpdateCharacter');
}

export function knows({ repertoire }: Character, { id }: AnySpell): boolean {
  return repertoire.some(({ spell }) => spell === id);
}
