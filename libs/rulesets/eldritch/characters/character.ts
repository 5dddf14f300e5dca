import {
  between,
  CHARACTER,
  idOf,
  inPlayAs,
  kind,
  objectShowing,
  oneOf,
  refuse,
  type Participant,
  type Refusal,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Condition } from '../conditions/condition.js';
import type { Exposure, Residence } from '../places/residents.js';
import type { Consent } from '../spells/consent.js';
import { Spell } from '../spells/spell.js';
import type { Attunement } from '../spellsinging/events.js';
import type { LostSpell } from '../study/events.js';
import { ABILITIES, Abilities } from './abilities.js';

export const CHARACTER_KINDS = ['ceremonialist', 'spellcaster', 'spellsinger', 'none'] as const;
export type CharacterKind = (typeof CHARACTER_KINDS)[number];

export const ALIGNMENTS = ['lawful', 'neutral', 'chaotic'] as const;
export type Alignment = (typeof ALIGNMENTS)[number];

export const HIGHEST_LEVEL = 14;
export const MOST_HIT_POINTS = 1000;
export const MOST_SPELLS = 1000;
export const MOST_CORRUPTION = 10_000_000;

/** With its level, so that a threshold or a cap can be read from the character alone. */
export const KnownSpell = objectShowing(['spell', 'level'], { spell: idOf(Spell), level: Type.Integer() });

export const SAVES = ['paralysis', 'death', 'blast', 'staffs', 'spells'] as const;
export type Save = (typeof SAVES)[number];
export const HARDEST_SAVE = 30;

const target = between(0, HARDEST_SAVE);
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
    class: Type.String(),
    race: Type.String(),
    progression: Type.String({ description: 'Of a spellsinger’s spell points' }),
    primeRequisite: oneOf(ABILITIES),
    companion: Type.Boolean({ description: 'Has a totem animal or a familiar' }),
    maxHitPoints: Type.Integer(),
    saves: Type.Partial(Saves, { description: 'Targets that replace those of the class' }),
    spellBooks: Type.Array(idOf(Spell), { description: 'The spells in the books that the character holds' }),
    scrolls: Type.Array(idOf(Spell), { description: 'One entry for each scroll held' }),
    foreignCodices: Type.Array(
      objectShowing(['spell', 'tradition'], { spell: idOf(Spell), tradition: Type.String() }),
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
  traditions: Type.Array(Type.String()),
  implements: counts('The level of each tradition’s set'),
  repertoire: Type.Array(KnownSpell),
  codices: Type.Array(idOf(Spell), { description: 'The ceremonies in the codices that the character holds' }),
  proficiencies: counts('The ranks of each'),
  weaknesses: counts('How many times each was gained'),
  weaknessInLieu: Type.Boolean({ description: 'Takes a weakness rather than a shift of alignment' }),
  ...Particulars.properties,
});
export type Sheet = Static<typeof Sheet>;

export interface Character extends Participant, Readonly<Sheet> {
  readonly stigma: number;
  readonly corruption: number;
  /** The highest multiple of Wisdom that corruption has ever reached. */
  readonly corruptionStage: number;
  readonly weaknessesOwed: number;
  /** Each success at a spell with a limit of use, and when it stops counting. */
  readonly recentUses: readonly { readonly spell: string; readonly until: number }[];
  /** The leads whom this character has offered to assist. */
  readonly offers: readonly string[];
  readonly residence: Residence | null;
  readonly exposure: Exposure;

  // Each of the rest is absent until play first needs it.
  readonly hitPoints?: number;
  readonly conditions?: readonly Condition[];
  /** The sub-table's roll for each time that the character became Mutated. */
  readonly mutations?: readonly number[];
  /** Since spells were last regained, by spell level from the first. */
  readonly slotsSpent?: readonly number[];
  readonly spellPointsSpent?: number;
  readonly nextRestAt?: number;
  readonly lostSpells?: readonly LostSpell[];
  readonly attunement?: Attunement | null;
  readonly formerAlignment?: Alignment;
  readonly atonedAtLevel?: number;
  readonly consents?: readonly Consent[];
}

export const Character = kind<Character>(CHARACTER);

/** A character that a command may still change. */
export const inPlay = inPlayAs(Character);

export function isCaster({ kind }: Character): boolean {
  return kind !== 'none';
}

export function checkCaster(character: Character): Refusal | undefined {
  if (isCaster(character)) return undefined;
  return refuse(
    'not-a-caster',
    `${character.name} works no magic. Change their kind with UpdateCharacter first.`,
  );
}

export function knows({ repertoire }: Character, { id }: Spell): boolean {
  return repertoire.some(({ spell }) => spell === id);
}
