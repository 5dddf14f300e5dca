import { nullable, oneOf, own, type WorldRules } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { Condition, Cure, cureFor, hinderedBy } from './condition.js';
import { Penalties } from './penalties.js';
import { meaningOf } from './subtables.js';
import { penaltiesOf } from './summed-penalties.js';

const REACTIONS = ['friendly', 'indifferent', 'neutral', 'unfriendly', 'hostile'] as const;

const meaning = nullable(Type.String(), {
  description: 'From the table `subtable-meanings`, or the Judge’s to say',
});

export const ConditionView = Type.Object({
  ...Condition.properties,
  cure: Cure,
  meaning: Type.Optional(meaning),
});

export function conditionView(condition: Condition, rules: WorldRules): Static<typeof ConditionView> {
  const { subtable } = condition;
  return { ...condition, cure: cureFor(condition), ...(subtable && { meaning: meaningOf(subtable, rules) }) };
}

/** The part of a character's view that conditions and weaknesses make. */
export const LastingView = Type.Object({
  conditions: Type.Array(ConditionView),
  commandedBy: oneOf(['player', 'judge']),
  penalties: Penalties,
  bestReaction: oneOf(REACTIONS, { description: 'Of sapient Lawful and Neutral creatures' }),
  mutations: Type.Array(Type.Object({ roll: Type.Integer(), meaning }), {
    description: 'Of the weakness Mutated',
  }),
});

export function lastingView(character: Character, rules: WorldRules): Static<typeof LastingView> {
  const { conditions = [], mutations = [], weaknesses } = character;
  const penalties = penaltiesOf(character, rules);
  return {
    conditions: conditions.map((condition) => conditionView(condition, rules)),
    commandedBy: hinderedBy(character, 'unruly') ? 'judge' : 'player',
    penalties,
    bestReaction: REACTIONS[Math.max(0, -(penalties.reactionSteps ?? 0))] ?? 'hostile',
    mutations: mutations
      .slice(0, own(weaknesses, 'mutated') ?? 0)
      .map((roll) => ({ roll, meaning: meaningOf({ table: 'mutation', roll }, rules) })),
  };
}
