import {
  closedObject,
  hinted,
  idOf,
  integerBetween,
  nullable,
  oneOf,
  quantity,
  shownWhole,
  term,
  Word,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Changes } from '../abilities.js';
import { WORST_SEVERITY } from '../spells/price.js';
import { Spell } from '../spells/spell.js';

export const MARK_TYPES = ['purification', 'transformation', 'corruption'] as const;
export type MarkType = (typeof MARK_TYPES)[number];

export const MARK_DIE = 6;
export const LARGEST_MARK_DIE = 20;

/** The marks that Leyline runs by rules of their own. */
const TRAITS = [
  'bestial-mind',
  'constant-pain',
  'drinks',
  'hallucinations',
  'metal-bane',
  'needs-potion',
  'odd-speech',
  'rejects-spells',
  'shock',
  'sun-shy',
  'unhealing',
] as const;
export type MarkTrait = (typeof TRAITS)[number];

const Phrase = term({ minLength: 1, maxLength: 200 });
const shift = Type.Optional(integerBetween(-20, 20));

const Situational = Type.Array(shownWhole({ to: Phrase, value: integerBetween(-20, 20) }), {
  maxItems: 5,
  description: 'Modifiers for the game to apply when they arise',
});

/** What the Judge rolls, by TestMark, when the mark's occasion comes. */
const MarkTest = shownWhole({
  ability: Type.Optional(oneOf(['spirit', 'toughness', 'luck'])),
  dc: Type.Optional(integerBetween(1, 100)),
  oneIn: Type.Optional(integerBetween(2, LARGEST_MARK_DIE)),
  die: Type.Optional(shownWhole({ sides: integerBetween(2, LARGEST_MARK_DIE), of: Phrase })),
});

export const MarkRow = closedObject({
  id: Word,
  type: oneOf(MARK_TYPES),
  severity: integerBetween(1, WORST_SEVERITY),
  roll: integerBetween(1, MARK_DIE),
  summary: Phrase,
  stricture: Type.Optional(Type.Boolean()),
  variants: Type.Optional(Type.Array(Phrase, { minItems: 2, maxItems: LARGEST_MARK_DIE })),
  changes: Type.Optional(closedObject({ mind: shift, spirit: shift, toughness: shift, dexterity: shift })),
  situational: Type.Optional(Situational),
  test: Type.Optional(MarkTest),
  trait: Type.Optional(oneOf(TRAITS)),
});
export type MarkRow = Static<typeof MarkRow>;

/** How a mark weighs on its bearer for the present. */
export const MarkCondition = shownWhole({
  name: oneOf(['headache', 'pain', 'painkillers', 'drunk']),
  rolls: Type.Optional(Type.Integer({ description: 'Added to every throw' })),
  changes: Type.Optional(Changes),
});
export type MarkCondition = Static<typeof MarkCondition>;

export const Mark = shownWhole({
  number: hinted(Type.Integer(), { shown: false }),
  id: Type.String(),
  type: oneOf(MARK_TYPES),
  severity: Type.Integer(),
  summary: hinted(term(), { heads: true }),
  variant: Type.Optional(term({ description: 'What its sub-roll gave' })),
  spell: nullable(idOf(Spell), { description: 'The spell that brought it' }),
  spellLevel: Type.Integer(),
  changes: Changes,
  situational: Situational,
  test: Type.Optional(MarkTest),
  trait: Type.Optional(oneOf(TRAITS)),
  strictureDc: nullable(Type.Integer(), {
    description: 'Of the save at its next violation. Null if it is no stricture',
  }),
  condition: nullable(MarkCondition),
  dueAt: hinted(nullable(quantity('moment'), { description: 'When it next stirs by itself' }), {
    title: 'Next stirs',
  }),
});
export type Mark = Static<typeof Mark>;
