import { hinted, nullable, objectShowing, oneOf, quantity, term } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Abilities } from '../abilities.js';

export const MOST_AFFLICTIONS = 100;

export const CHARTS = ['benign', 'minor', 'major', 'greater'] as const;
export type Chart = (typeof CHARTS)[number];

const PENALTIES = ['complexity-rolls', 'rolls-in-daylight', 'social-checks'] as const;
export type Penalty = (typeof PENALTIES)[number];

export const Attack = objectShowing(['name', 'damage'], { name: term(), damage: term() });

/** All that a corruption does to the sheet at one stage. Each stage replaces the last, so a cure is a removal. */
export const Marks = objectShowing(
  ['text', 'abilities', 'pounds', 'inches', 'speed', 'attack', 'penalty', 'fate'],
  {
    text: term(),
    abilities: Type.Optional(Type.Partial(Abilities)),
    pounds: Type.Optional(quantity('pounds', { description: 'Change of weight' })),
    inches: Type.Optional(quantity('inches', { description: 'Change of height' })),
    speed: Type.Optional(quantity('inches', { description: 'Change of speed, in inches on the table' })),
    attack: Type.Optional(Attack),
    penalty: Type.Optional(oneOf(PENALTIES, { description: 'The rolls that are at -1' })),
    fate: Type.Optional(oneOf(['seemingly-dead', 'vampire'])),
  },
);
export type Marks = Static<typeof Marks>;

export const Stage = objectShowing(['startsAt', 'marks'], {
  startsAt: quantity('moment'),
  marks: nullable(Marks, { description: 'Null when it heals' }),
});
export type Stage = Static<typeof Stage>;

/** A corruption that stays on the sheet. */
export const Affliction = objectShowing(['number', 'chart', 'result', 'marks', 'course', 'decaysAt'], {
  number: hinted(Type.Integer({ description: 'Tells it from the character’s others' }), { shown: false }),
  chart: oneOf(CHARTS),
  result: hinted(term(), { heads: true }),
  marks: Marks,
  course: Type.Array(Stage, { description: 'The stages still to come' }),
  decaysAt: hinted(nullable(quantity('moment'), { description: 'When it next costs hit points' }), {
    title: 'Next decay',
  }),
});
export type Affliction = Static<typeof Affliction>;
