import {
  clearable,
  field,
  kind,
  nullable,
  objectShowing,
  oneOf,
  optional,
  refuse,
  storedAs,
  type Entity,
  type Refusal,
} from '@leyline/kernel/public';
import { Count, spellEffectFields } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { SAVES } from '../terms/abilities.js';
import { Deed } from './deeds.js';

export const HIGHEST_SPELL = 9;

/** The classes that have a list. A vaudin's is the druid's, and an arcanist's the sorcerer's. */
export const SPELL_LISTS = ['arcanist', 'vaudin'] as const;
export type SpellList = (typeof SPELL_LISTS)[number];

export const SpellFacts = Type.Object({
  name: Type.String(),
  levels: objectShowing(
    ['arcanist', 'vaudin'],
    { arcanist: nullable(Type.Integer()), vaudin: nullable(Type.Integer()) },
    { description: 'Its level on each class’s list, or null' },
  ),
  level: Type.Integer({ description: 'As a spell-like ability: the lower of its levels on these lists' }),
  needsResearch: Type.Boolean({ description: 'Undiscovered: an arcanist can gain it only by research' }),
});

const AFFECTS = ['souls', 'nature', 'either'] as const;

export const TERM_FIELDS = {
  hitDice: clearable(field.integer(1, 10_000), 'The levels that it affects in all, the lowest first'),
  harmless: optional(field.flag, 'A player may aim it at the willing, and its bearer may end it'),
  affects: optional(field.word(AFFECTS), 'Potions are for `souls`, and task spirits for `nature`'),
};

/** All that decides what a spell does, by whichever manner it is worked. */
export const Terms = Type.Object({
  ...spellEffectFields(Deed),
  save: nullable(oneOf(SAVES)),
  mostTargets: nullable(Count, { description: 'Null for all who are in its area' }),
  hitDice: storedAs(TERM_FIELDS.hitDice),
  harmless: storedAs(TERM_FIELDS.harmless),
  affects: storedAs(TERM_FIELDS.affects),
});
export type Terms = Static<typeof Terms>;

export const UNDESCRIBED: Terms = {
  effects: [],
  leftToJudge: null,
  save: null,
  mostTargets: null,
  hitDice: null,
  harmless: false,
  affects: 'either',
};

export interface Spell extends Entity, Readonly<Static<typeof SpellFacts>>, Readonly<Terms> {
  readonly listed: boolean;
}

export const Spell = kind<Spell>('spell');

export function leftToJudgeIn({ effects, leftToJudge }: Terms): string | null {
  return leftToJudge ?? (effects.length === 0 ? 'All that it does.' : null);
}

export function levelOn(list: SpellList, { name, levels }: Spell): number | Refusal {
  return levels[list] ?? refuse('not-on-list', `${name} is not on the ${list}’s list. Choose one that is.`);
}

/** What a spell weighs where spell levels are bought or priced: a 0-level one counts as half. */
export function weightOf(spellLevel: number): number {
  return spellLevel === 0 ? 0.5 : spellLevel;
}

/** The level at which a druid or a wizard, the quickest of casters, first casts a spell. */
export function lowestCasterLevel(spellLevel: number): number {
  return Math.max(1, 2 * spellLevel - 1);
}
