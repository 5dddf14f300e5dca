import { hinted, integerBetween, oneOf, shownWhole } from '@leyline/kernel/public';
import { Amount, Period, wordList } from '@leyline/mechanics';
import { Type, type Static, type TProperties } from '@sinclair/typebox';
import { CONDITION_KINDS } from '../words/conditions.js';
import { ABILITIES, SAVES } from '../words/creatures.js';
import { spellNames } from '../words/spell-names.js';
import { WORDS } from '../words/vocabulary.js';

const Spells = spellNames('The spells that end it');
const Circumstances = (description: string) => Type.Optional(wordList(WORDS.circumstances, description));

const SAVE = {
  versus: oneOf(SAVES),
  modifier: hinted(Type.Optional(integerBetween(-100, 100)), { unit: 'modifier' }),
  by: Circumstances('What the save is against'),
};

const unlessSaved = Type.Optional(shownWhole(SAVE, { description: 'It avoids this deed, and ends nothing' }));

function deed<const Kind extends string, Fields extends TProperties>(
  kind: Kind,
  description: string,
  fields: Fields,
) {
  const save = oneOf(['failed', 'made'], {
    description: 'Only while the effect lasts, or only once it is over',
  });
  return shownWhole({ kind: Type.Literal(kind), ...fields, save: Type.Optional(save) }, { description });
}

/** What an effect can do to its bearer as it begins, at a step of its course, or as it ends. */
export const Later = Type.Union([
  deed('harm', 'Deals damage', {
    amount: Amount,
    by: Circumstances('What the damage is, such as fire'),
    unlessSaved,
  }),
  deed('heal', 'Restores hit points', { amount: Amount }),
  deed('save', 'The bearer saves, and a success ends the effect', SAVE),
  deed('become', 'The effect gives way to another condition, for the rest of its time', {
    condition: oneOf(CONDITION_KINDS),
    lingers: Type.Optional({ ...Period, description: 'How long that stays, once it is ended' }),
    unlessSaved,
  }),
  deed('lapse', 'The effect ends, unless its bearer has been at some magical work for so long', {
    unlessWorking: Period,
  }),
  deed('take-hold', 'From now on, only these cure the effect', { curedBy: Spells }),
  deed('lay', 'Another condition begins, with its usual figures', {
    condition: oneOf(CONDITION_KINDS),
    lasts: Type.Optional(Period),
    curedBy: Type.Optional(Spells),
  }),
  deed('score', 'Moves an ability score for good', {
    ability: oneOf(ABILITIES),
    points: integerBetween(-15, 15),
  }),
  deed('corrupt', 'Gives corruption, or takes it away', { points: integerBetween(-1000, 1000) }),
  deed('crumble', 'The bearer’s corpse falls to dust', {}),
  deed('die', 'The bearer dies', {
    unlessSaved,
    only: Type.Optional(wordList(WORDS.traits, 'If it has one of these')),
  }),
  deed('search', 'A d20 is thrown that only the Judge sees, and a failure ends the effect', {
    needs: integerBetween(2, 20),
  }),
  deed('recharge', 'A spellward regains layers', {}),
  deed('century', 'The chance in the effect’s `waking` may end it', {}),
  deed('atone', 'Completes an atonement', {}),
  deed('swap-back', 'Ends the other half of a swap of bodies', {}),
]);
export type Later = Static<typeof Later>;
