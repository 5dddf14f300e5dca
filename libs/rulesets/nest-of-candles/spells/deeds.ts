import { oneOf, shownWhole } from '@leyline/kernel/public';
import { commonDeeds, deedSchema, effectTemplateFields, Period } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { WISHES, WORDS } from '../terms/words.js';

const { harm, heal, cure } = commonDeeds(WORDS);
const slay = deedSchema(WORDS, 'slay', 'Kills outright', {});
const uncurse = deedSchema(WORDS, 'uncurse', 'Lifts the oldest curse of a failed imbuing', {
  by: oneOf(WISHES),
});

/** What an effect does later is done to its bearer, whoever that is. */
const REACH = ['on', 'only', 'except', 'save'] as const;

export const LaterDeed = Type.Union([
  Type.Omit(harm, REACH),
  Type.Omit(heal, REACH),
  Type.Omit(cure, REACH),
  Type.Omit(slay, REACH),
  shownWhole(
    { kind: Type.Literal('save') },
    { description: 'A new save, which ends the effect if it passes' },
  ),
]);
export type LaterDeed = Static<typeof LaterDeed>;

const lay = deedSchema(WORDS, 'lay', 'Lays an effect', {
  ...effectTemplateFields(WORDS, LaterDeed),
  lasts: Type.Union([Period, Type.Literal('until-ended')]),
});

export const Deed = Type.Union([harm, heal, cure, slay, uncurse, lay]);
export type Deed = Static<typeof Deed>;
