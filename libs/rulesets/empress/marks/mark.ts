import { between, exactly, idOf, nullable, NO_OTHERS, objectShowing, oneOf, Word } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Changes } from '../characters/abilities.js';
import { Spell } from '../spells/spell.js';

export const MARK_TYPES = ['purification', 'transformation', 'corruption'] as const;
export type MarkType = (typeof MARK_TYPES)[number];

export const WORST_SEVERITY = 4;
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
export type Trait = (typeof TRAITS)[number];

const Phrase = Type.String({ minLength: 1, maxLength: 200 });
const shift = Type.Optional(between(-20, 20));

const Situational = Type.Array(
  objectShowing(['to', 'value'], { to: Phrase, value: between(-20, 20) }, NO_OTHERS),
  {
    maxItems: 5,
    description: 'Modifiers for the game to apply when they arise',
  },
);

/** What the Judge rolls, by TestMark, when the mark's occasion comes. */
const MarkTest = objectShowing(
  ['ability', 'dc', 'oneIn', 'die'],
  {
    ability: Type.Optional(oneOf(['spirit', 'toughness', 'luck'])),
    dc: Type.Optional(between(1, 100)),
    oneIn: Type.Optional(between(2, LARGEST_MARK_DIE)),
    die: Type.Optional(
      objectShowing(['sides', 'of'], { sides: between(2, LARGEST_MARK_DIE), of: Phrase }, NO_OTHERS),
    ),
  },
  NO_OTHERS,
);

export const MarkRow = exactly({
  id: Word,
  type: oneOf(MARK_TYPES),
  severity: between(1, WORST_SEVERITY),
  roll: between(1, MARK_DIE),
  summary: Phrase,
  stricture: Type.Optional(Type.Boolean()),
  variants: Type.Optional(Type.Array(Phrase, { minItems: 2, maxItems: LARGEST_MARK_DIE })),
  changes: Type.Optional(exactly({ mind: shift, spirit: shift, toughness: shift, dexterity: shift })),
  situational: Type.Optional(Situational),
  test: Type.Optional(MarkTest),
  trait: Type.Optional(oneOf(TRAITS)),
});
export type MarkRow = Static<typeof MarkRow>;

/** How a mark weighs on its bearer for the present. */
export const Condition = objectShowing(['name', 'rolls', 'changes'], {
  name: oneOf(['headache', 'pain', 'painkillers', 'drunk']),
  rolls: Type.Optional(Type.Integer({ description: 'Added to every throw' })),
  changes: Type.Optional(Changes),
});
export type Condition = Static<typeof Condition>;

export const Mark = objectShowing(
  [
    'number',
    'id',
    'type',
    'severity',
    'summary',
    'variant',
    'spell',
    'spellLevel',
    'changes',
    'situational',
    'test',
    'trait',
    'strictureDc',
    'condition',
    'dueAt',
  ],
  {
    number: Type.Integer(),
    id: Type.String(),
    type: oneOf(MARK_TYPES),
    severity: Type.Integer(),
    summary: Type.String(),
    variant: Type.Optional(Type.String({ description: 'What its sub-roll gave' })),
    spell: nullable(idOf(Spell), { description: 'The spell that brought it' }),
    spellLevel: Type.Integer(),
    changes: Changes,
    situational: Situational,
    test: Type.Optional(MarkTest),
    trait: Type.Optional(oneOf(TRAITS)),
    strictureDc: nullable(Type.Integer(), {
      description: 'Of the save at its next violation. Null if it is no stricture',
    }),
    condition: nullable(Condition),
    dueAt: nullable(Type.Integer(), { description: 'When it next stirs by itself' }),
  },
);
export type Mark = Static<typeof Mark>;

export function hasTrait({ marks }: { readonly marks: readonly Mark[] }, trait: Trait): boolean {
  return marks.some((mark) => mark.trait === trait);
}
