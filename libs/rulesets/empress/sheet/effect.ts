import { AnyCharacter, hinted, idOf, nullable, quantity, shownWhole, term } from '@leyline/kernel/public';
import { recordedEffectFields } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Changes } from '../abilities.js';
import { Sequel } from '../spells/deeds.js';
import { Spell } from '../spells/spell.js';
import { WORDS } from '../words.js';

/** A spell that a character bears: one cast on it, or one of its own that is still running. */
export const SpellEffect = shownWhole({
  number: hinted(Type.Integer(), { shown: false }),
  spell: idOf(Spell),
  caster: idOf(AnyCharacter),
  casting: hinted(Type.Integer({ description: 'Which of the caster’s castings laid it' }), { shown: false }),
  castAt: hinted(Type.Optional(quantity('moment', { description: 'When. Absent if 0.1.0 recorded it' })), {
    title: 'Cast',
  }),
  casterLevel: Type.Integer(),
  saveDc: Type.Integer(),
  until: nullable(quantity('moment'), { description: 'Null if no clock ends it' }),
  lasting: Type.Boolean({ description: 'Beyond Counterspell; it takes Dispel curse' }),
  power: Type.Optional(
    Type.Integer({ description: 'On the caster’s own sheet, and where what is to come may need it' }),
  ),
  changes: Type.Optional(Changes),
  condition: Type.Optional(term()),
  skill: Type.Optional(Type.String({ description: 'The skill that is a point higher' })),
  charm: Type.Optional(Type.Integer({ description: 'How far it can shift a roll' })),
  company: Type.Optional(
    Type.Array(idOf(AnyCharacter), { description: 'A coven, or those who share a charm' }),
  ),
  note: Type.Optional(Type.String()),
  stacks: Type.Optional(
    Type.Boolean({ description: 'Another casting stands beside it, and does not replace it' }),
  ),
  caught: Type.Optional(
    Type.Integer({ description: 'Failures running, for one caught in a spell that another bears' }),
  ),
  firm: Type.Optional(Type.Boolean({ description: 'Only time and the Judge end it' })),
  voluntary: Type.Optional(Type.Boolean({ description: 'Its bearer’s player may end it' })),
  ...recordedEffectFields(WORDS, Sequel),
});
export type SpellEffect = Static<typeof SpellEffect>;

export const Hex = shownWhole({
  number: hinted(Type.Integer(), { shown: false }),
  caster: idOf(AnyCharacter),
  modifier: quantity('modifier', { description: 'Twice the Luck spent; below 0 for a curse' }),
  situation: hinted(Type.String({ description: 'What triggers it' }), { heads: true }),
  until: nullable(quantity('moment'), { description: 'When it fades. Null if it is permanent' }),
  vessel: Type.Optional(Type.String({ description: 'The tattoo or object that holds a permanent hex' })),
});
export type Hex = Static<typeof Hex>;

/** A hex or a charm that waits for the next throw, for as long as it would itself have lasted. */
interface Readied {
  readonly number: number;
  readonly until: number | null;
  readonly readied: number;
}

/** Whatever lasts on a character. A sheet shows each sort apart. */
export type Borne = SpellEffect | Hex | Readied;

export const isSpell = (effect: Borne): effect is SpellEffect => 'spell' in effect;
export const isHex = (effect: Borne): effect is Hex => 'situation' in effect;
export const isReadied = (effect: Borne): effect is Readied => 'readied' in effect;

interface Bearing {
  readonly effects: readonly Borne[];
}

export const spellsOn = ({ effects }: Bearing) => effects.filter(isSpell);
export const hexesOn = ({ effects }: Bearing) => effects.filter(isHex);

/** 0.1.0 numbered castings otherwise, so a number may come again, but not with the same time. */
export function isOneCasting(one: Omit<SpellEffect, 'number'>, other: Omit<SpellEffect, 'number'>): boolean {
  return one.caster === other.caster && one.casting === other.casting && one.castAt === other.castAt;
}

export const ReadiedLuck = Type.Object(
  { bonus: quantity('modifier'), penalty: Type.Integer({ description: '0 or below' }) },
  { description: 'Both are added to the next throw' },
);

/** The greatest of each counts, so that a permanent hex can neither be heaped on one throw nor wipe out a curse. */
export function readiedLuckOf({ effects }: Bearing): Static<typeof ReadiedLuck> {
  const modifiers = effects.filter(isReadied).map(({ readied }) => readied);
  return { bonus: Math.max(0, ...modifiers), penalty: Math.min(0, ...modifiers) };
}
