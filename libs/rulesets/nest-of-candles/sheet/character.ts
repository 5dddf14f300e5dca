import {
  CHARACTER,
  field,
  hinted,
  idOf,
  inPlayGetter,
  kind,
  nullable,
  objectShowing,
  oneOf,
  optional,
  ownValue,
  storedAs,
  term,
} from '@leyline/kernel/public';
import type { Retrying } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Spell } from '../spells/spell.js';
import { Abilities } from '../terms/abilities.js';
import { ALIGNMENTS, type Quest } from './alignment.js';
import type { Arcana } from './arcana.js';
import type { Affected } from './effect.js';
import type { Service } from './service.js';
import type { Today } from './today.js';
import type { Bindings } from './vessels.js';

export const HIGHEST_LEVEL = 40;
export const MOST_CLASSES = 20;
export const MOST_SPELLS = 1000;

/** With its level, so that a spellbook can be weighed from the character alone. */
export const KnownSpell = objectShowing(['spell', 'level'], { spell: idOf(Spell), level: Type.Integer() });
export type KnownSpell = Static<typeof KnownSpell>;

const bonus = field.integer(-50, 100);

export const SHEET_FIELDS = {
  fortitude: hinted(optional(bonus, 'The Fortitude save bonus, before Constitution'), { unit: 'modifier' }),
  reflex: hinted(optional(bonus, 'The Reflex save bonus, before Dexterity'), { unit: 'modifier' }),
  will: hinted(optional(bonus, 'The Will save bonus, before Wisdom'), { unit: 'modifier' }),
  diplomacy: hinted(optional(bonus, 'The Diplomacy bonus, before Charisma'), { unit: 'modifier' }),
};

/** What the Judge writes down, less damage and spell levels, which have events of their own. */
export const Sheet = Type.Object({
  name: Type.String(),
  level: Type.Integer({ description: 'Total class levels' }),
  classes: Type.Record(Type.String(), Type.Integer(), { description: 'The levels in each' }),
  race: nullable(term()),
  npc: hinted(Type.Boolean(), { title: 'Non-player character' }),
  alignment: oneOf(ALIGNMENTS),
  hasSoul: Type.Boolean(),
  deity: nullable(Type.String()),
  abilities: Abilities,
  feats: Type.Array(term()),
  maxHitPoints: hinted(Type.Integer(), { title: 'Full hit points' }),
  fortitude: storedAs(SHEET_FIELDS.fortitude),
  reflex: storedAs(SHEET_FIELDS.reflex),
  will: storedAs(SHEET_FIELDS.will),
  diplomacy: storedAs(SHEET_FIELDS.diplomacy),
  levelsEarned: Type.Integer({ description: 'Levels that experience has earned, and that await training' }),
  inTown: Type.Boolean(),
  loa: nullable(term()),
  hasSpellbook: Type.Boolean(),
  spells: Type.Array(KnownSpell, { description: 'An arcanist’s spellbook, in order' }),
});
export type Sheet = Static<typeof Sheet>;

export interface Character extends Retrying, Readonly<Sheet>, Affected, Bindings, Arcana, Service {
  /** Without any effect. Events and views give the scores with them. */
  readonly abilities: Abilities;
  readonly damage: number;
  /** Has stopped dying. It matters only below 0 hit points. */
  readonly stable: boolean;
  readonly quest: Quest | null;
  /** The characters who may call on this one. */
  readonly consents: string[];
  readonly inHand: string[];
  readonly today: Today;
}

export const Character = kind<Character>(CHARACTER);

export const inPlay = inPlayGetter(Character);

export function levelIn({ classes }: Pick<Sheet, 'classes'>, name: string): number {
  return ownValue(classes, name) ?? 0;
}
