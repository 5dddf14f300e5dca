import { integerBetween, oneOf, shownWhole, term } from '@leyline/kernel/public';
import { Count, deedSchema, effectTemplateFields, wordList } from '@leyline/mechanics';
import { Type, type Static, type TProperties } from '@sinclair/typebox';
import { WORDS } from '../words.js';
import { Dice, Label } from './measure.js';

/** What can be so of one casting, or of one of its targets. */
const FACTS = [
  'caster',
  'unwilling',
  'accustomed',
  'flammable',
  'outer',
  'still-wind',
  'average-wind',
  'strong-wind',
] as const;
export type CastingFact = (typeof FACTS)[number];

const flag = (description: string) => Type.Optional(Type.Boolean({ description }));

const by = Type.Optional(wordList(WORDS.circumstances, 'What it works by. It passes by one who is immune'));

const rolling = {
  dice: Type.Optional(Dice),
  as: Type.Optional(Label),
};

const harm = { ...rolling, plus: Type.Optional(Count), by };

const heal = {
  ...rolling,
  plus: Type.Optional(Count),
  losses: Type.Optional(
    Type.Array(oneOf(['wounds', 'fatigue', 'damage', 'mentalFatigue', 'mentalDamage', 'madness']), {
      maxItems: 6,
      description: 'By default, wounds',
    }),
  ),
};

const cure = { conditions: wordList(WORDS.conditions) };

const HARM = 'Deals wounds: `dice` and `plus`';
const HEAL = 'Takes `dice` and `plus` off losses, or with neither ends them';
const CURE = 'Ends conditions';

function later<const Kind extends string, Fields extends TProperties>(
  kind: Kind,
  description: string,
  fields: Fields,
) {
  return shownWhole({ kind: Type.Literal(kind), ...fields }, { description });
}

/** What a spell can have one of its effects do to the bearer. */
const Later = Type.Union([
  later('harm', HARM, harm),
  later('heal', HEAL, heal),
  later('cure', CURE, cure),
  later('linger', 'Leaves the spell on the sheet until it is dispelled', {}),
]);

/** Those, and what hazards and conditions add. */
export const Sequel = Type.Union([
  ...Later.anyOf,
  later('face', 'The bearer faces one of the spell’s hazards', { hazard: term() }),
  later('recall', 'A Mind save to remember a domination', {}),
  later('bury', 'A Luck test, to be buried alive and not swallowed', {}),
]);
export type Sequel = Static<typeof Sequel>;

function deed<const Kind extends string, Fields extends TProperties>(
  kind: Kind,
  description: string,
  fields: Fields,
) {
  return deedSchema(WORDS, kind, description, {
    by,
    ...fields,
    when: Type.Optional(oneOf(FACTS, { description: 'It is done only where this is so' })),
    unless: Type.Optional(oneOf(FACTS, { description: 'It is not done where this is so' })),
  });
}

/** One thing that a spell does as it takes effect. */
export const Deed = Type.Union([
  deed('harm', HARM, { ...harm, halvedBySave: Type.Optional(Type.Boolean()) }),
  deed('heal', HEAL, heal),
  deed('cure', CURE, cure),
  deed('lay', 'Puts the spell among the bearer’s `effects`. With `dice`, for so many rounds', {
    ...effectTemplateFields(WORDS, Later),
    ...rolling,
    keeps: Type.Optional(oneOf(['object', 'condition'], { description: 'The choice that is its `note`' })),
    stacks: flag('Another casting stands beside it, and does not replace it'),
    most: Type.Optional(Count),
    lasting: flag('Beyond Counterspell. By default, it is if the spell is indefinite'),
    firm: flag('Only time and the Judge end it'),
    voluntary: flag('Its bearer’s player may end it, whoever cast it'),
  }),
  deed('select', 'The spell reaches the weakest targets first, while `dice` of hit points last', {
    ...rolling,
    dice: Dice,
  }),
  deed(
    'treat',
    'Ends the mildest ailment on the patient’s Spirit save. A failure leaves it to a higher spell',
    {
      ailments: wordList(['disease', 'injury', 'incurable']),
      chosen: flag('The caster may name the ailment'),
    },
  ),
  deed('counter', 'Ends every effect that is not lasting', {}),
  deed('dispel', 'Ends one lasting effect or hex', { upToLevel: integerBetween(1, 5) }),
  deed('banish', 'Expels one whose Spirit throw the caster’s matches', {}),
  deed('transform', 'Lays a new form, with the scores that the Judge gives it', {}),
  deed('lend-skill', 'Lays a point in a chosen skill', {}),
  deed('charm', 'Lays a charm for InvokeLuckyCharm, which the targets share', {}),
  deed('gather', 'Lays a coven of the targets', {}),
  deed('gate', 'Lays a gate, which may open astray unless the caster has the coordinates', {}),
  deed('seance', 'Settles in secret which answer will be false', {}),
]);
export type Deed = Static<typeof Deed>;
export type DeedOf<Kind extends Deed['kind']> = Extract<Deed, { kind: Kind }>;

const ROLL_NAMES = { harm: 'damage', heal: 'healing', lay: 'rounds', select: 'hitPoints' };

/** The name under which a deed's dice are reported. Deeds that give one name share one roll. */
export function rollName({
  kind,
  as,
}: {
  readonly kind: keyof typeof ROLL_NAMES;
  readonly as?: string;
}): string {
  return as ?? ROLL_NAMES[kind];
}

export function rollsOf(deeds: readonly Deed[]): [name: string, dice: Dice][] {
  return deeds.flatMap((each): [string, Dice][] =>
    'dice' in each && each.dice ? [[rollName(each), each.dice]] : [],
  );
}
