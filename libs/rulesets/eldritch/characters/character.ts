import {
  CHARACTER,
  checkInPlay,
  idOf,
  kind,
  oneOf,
  type Participant,
  type Refusal,
  type Scene,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Exposure, Residence } from '../residence/exposure.js';
import { Spell } from '../spells/spell.js';
import { Abilities } from './abilities.js';

export const CHARACTER_KINDS = ['ceremonialist', 'spellcaster', 'spellsinger', 'none'] as const;
export type CharacterKind = (typeof CHARACTER_KINDS)[number];

export const ALIGNMENTS = ['lawful', 'neutral', 'chaotic'] as const;
export type Alignment = (typeof ALIGNMENTS)[number];

export const MOST_SPELLS = 1000;
export const MOST_CORRUPTION = 10_000_000;

/** With its level, so that a threshold or a cap can be read from the character alone. */
export const KnownSpell = Type.Object({ spell: idOf(Spell), level: Type.Integer() });

const counts = (description: string) => Type.Record(Type.String(), Type.Integer(), { description });

/** What the Judge writes down, less corruption and stigma, which have events of their own. */
export const Sheet = Type.Object({
  name: Type.String(),
  kind: oneOf(CHARACTER_KINDS),
  level: Type.Integer(),
  alignment: oneOf(ALIGNMENTS),
  abilities: Abilities,
  traditions: Type.Array(Type.String()),
  implements: counts('The level of each tradition’s set'),
  repertoire: Type.Array(KnownSpell),
  codices: Type.Array(idOf(Spell), { description: 'The ceremonies in the codices that the character holds' }),
  proficiencies: counts('The ranks of each'),
  weaknesses: counts('How many times each was gained'),
  weaknessInLieu: Type.Boolean({ description: 'Takes a weakness rather than a shift of alignment' }),
});
export type Sheet = Static<typeof Sheet>;

export interface Character extends Participant, Readonly<Sheet> {
  readonly stigma: number;
  readonly corruption: number;
  /** The highest multiple of Wisdom that corruption has ever reached. */
  readonly corruptionStage: number;
  readonly weaknessesOwed: number;
  /** Each success at a ceremony with a limit of use, and when it stops counting. */
  readonly recentUses: readonly { readonly spell: string; readonly until: number }[];
  /** The leads whom this character has offered to assist. */
  readonly offers: readonly string[];
  readonly residence: Residence | null;
  readonly exposure: Exposure;
}

export const Character = kind<Character>(CHARACTER);

/** A character that a command may still change. */
export function inPlay(id: string, world: Scene): Character | Refusal {
  const character = world.get(Character, id);
  return checkInPlay(character) ?? character;
}

export function isCaster({ kind }: Character): boolean {
  return kind !== 'none';
}

export function knows({ repertoire }: Character, { id }: Spell): boolean {
  return repertoire.some(({ spell }) => spell === id);
}
