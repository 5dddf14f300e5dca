import {
  CHARACTER,
  field,
  hinted,
  idOf,
  inPlayGetter,
  kind,
  nullable,
  oneOf,
  optional,
  pickFields,
  quantity,
  rare,
  storedAs,
} from '@leyline/kernel/public';
import { dueAt, isLaid, type Consenting, type LaidEffect } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import type { Abilities } from '../abilities.js';
import { Spell, type Energy } from '../spells/spell.js';
import type { Affliction } from './affliction.js';
import { EffectView, isWorking, type Borne, type Working } from './effect.js';

export const MOST_HIT_POINTS = 1000;

export const MISSILE_TYPES = ['fireball', 'lightning-bolt'] as const;

export const SHEET_FIELDS = {
  spells: optional(
    field.listOf(field.refByName(Spell), 1000),
    'If any are listed, the only ones that it can cast',
  ),
  corruptionModifier: rare(
    optional(field.integer(-20, 20, 'modifier'), 'Added to each roll on a corruption chart'),
  ),
};

/** What the Judge writes down, less the ability scores. */
export const Sheet = Type.Object({
  name: Type.String(),
  level: Type.Integer(),
  saveVsMagic: hinted(Type.Integer({ description: 'The least d20 that saves' }), { title: 'Save vs. magic' }),
  hitPoints: nullable(Type.Integer(), { description: 'When unhurt. Null if the calling game keeps them' }),
  missile: oneOf(MISSILE_TYPES),
  spells: storedAs(SHEET_FIELDS.spells),
  corruptionModifier: storedAs(SHEET_FIELDS.corruptionModifier),
});
export type Sheet = Static<typeof Sheet>;

export const LostSpell = Type.Object({ spell: idOf(Spell), until: quantity('moment') });

export interface Character extends Consenting, Readonly<Sheet> {
  /** Before corruption and spent CON. */
  readonly scores: Abilities;
  readonly conSpent: number;
  readonly conRecoversAt: number | null;
  readonly damage: number;
  readonly diedAt: number | null;
  readonly effects: readonly Borne[];
  readonly corruptions: Affliction[];
  /** The highest number that any of them has had, and the same of the effects. */
  readonly lastAffliction?: number;
  readonly lastNumber?: number;
  readonly castings: Readonly<Record<Energy, number>>;
}

export const Character = kind<Character>(CHARACTER);

export const inPlay = inPlayGetter(Character);

export function workingsOf({ effects: borne }: Character): Working[] {
  return borne.filter(isWorking);
}

/** Its own, and those of others that it bears. */
export function spellsOn({ effects: borne }: Character): (Working | LaidEffect)[] {
  return borne.filter((effect) => isWorking(effect) || isLaid(effect));
}

export function effectsShown(character: Character): Static<typeof EffectView>[] {
  return spellsOn(character).map((effect) => ({
    element: null,
    phase: 'active',
    ...pickFields(EffectView, effect),
    until: isLaid(effect) ? effect.until : dueAt(effect),
  }));
}

export const FATES = ['living', 'seemingly-dead', 'vampire', 'dead'] as const;
export type Lot = (typeof FATES)[number];

export function fateOf({ diedAt, corruptions }: Character): Lot {
  if (diedAt !== null) return 'dead';
  const fates = corruptions.flatMap(({ marks }) => marks.fate ?? []);
  return fates.includes('vampire') ? 'vampire' : (fates[0] ?? 'living');
}
