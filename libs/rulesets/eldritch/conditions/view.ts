import {
  hinted,
  idOf,
  nullable,
  oneOf,
  ownValue,
  pickFields,
  quantity,
  term,
  type WorldRules,
} from '@leyline/kernel/public';
import { hasTrait, hooksOf } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { Abilities } from '../characters/abilities.js';
import type { Character } from '../characters/character.js';
import { Behaviour, Cure, Details, type Effect } from '../characters/effect.js';
import { isNamedProficiency } from '../characters/proficiencies.js';
import { meaningOf } from '../characters/subtables.js';
import { CONDITION_KINDS } from '../words/conditions.js';
import { AnySpell } from '../words/magic.js';
import { Penalties, penaltiesFrom } from '../words/penalties.js';
import { Condition, shownAs } from './condition.js';
import { cureFor } from './cures.js';
import { effects } from './effects.js';
import { isUnruly } from './natures.js';
import { baseAbilities } from './scores.js';

const REACTIONS = ['friendly', 'indifferent', 'neutral', 'unfriendly', 'hostile'] as const;

const meaning = nullable(term(), {
  description: 'From the table `subtable-meanings`, or the Judge’s to say',
});

export const ConditionView = Type.Object({
  ...Condition.properties,
  cure: hinted(Cure, { title: 'Cured by' }),
  meaning: Type.Optional(meaning),
});

export function conditionView(effect: Effect, rules: WorldRules): Static<typeof ConditionView> {
  const { subtable } = effect;
  return {
    ...shownAs(effect),
    cure: cureFor(effect),
    ...(subtable && { meaning: meaningOf(subtable, rules) }),
  };
}

const EffectView = Type.Object({
  number: Type.Integer({ description: 'Its `id` among the conditions' }),
  spell: idOf(AnySpell),
  condition: oneOf(CONDITION_KINDS),
  until: nullable(quantity('moment')),
  ...Type.Pick(Details, ['level', 'dismissible']).properties,
  ...Type.Pick(Behaviour, ['hooks', 'pool', 'endsWhen']).properties,
});

/** A mishap names the spell that went wrong, and a death the one that killed, but neither is a spell that is borne. */
export function isSpellBorne(effect: Effect): effect is Effect & { spell: string } {
  return effect.spell !== undefined && effect.cause !== 'mishap' && effect.condition !== 'dead';
}

/** The part of a character's view that effects and weaknesses make. */
export const LastingView = Type.Object({
  conditions: Type.Array(ConditionView),
  effects: hinted(
    Type.Array(EffectView, { description: 'The spells among the conditions, which EndEffect ends' }),
    { shown: false },
  ),
  traits: Type.Array(term(), { description: 'What spells and rules take the character to be' }),
  baseAbilities: Type.Optional(Abilities),
  commandedBy: oneOf(['player', 'judge']),
  penalties: Penalties,
  bestReaction: oneOf(REACTIONS, { description: 'Of sapient Lawful and Neutral creatures' }),
  mutations: Type.Array(Type.Object({ roll: Type.Integer(), meaning }), {
    description: 'Of the weakness Mutated',
  }),
});

export function lastingView(character: Character, rules: WorldRules): Static<typeof LastingView> {
  const { effects: borne = [], mutations = [], weaknesses, shifted = {} } = character;
  const influences = effects.influencesOn(character, rules);
  const penalties = penaltiesFrom(
    influences.flatMap(({ source, hooks }) => (isNamedProficiency(source) ? [] : hooks)),
  );
  const traits = new Set(hooksOf(influences, 'grant').map(([{ trait }]) => trait));
  return {
    conditions: borne.map((effect) => conditionView(effect, rules)),
    effects: borne.filter(isSpellBorne).map((effect) => pickFields(EffectView, effect)),
    traits: [...traits].filter((trait) => hasTrait(influences, trait)),
    ...(Object.values(shifted).some((shift) => shift !== 0) && { baseAbilities: baseAbilities(character) }),
    commandedBy: influences.some(({ hooks }) => isUnruly(hooks)) ? 'judge' : 'player',
    penalties,
    bestReaction: REACTIONS[Math.max(0, -(penalties.reactionSteps ?? 0))] ?? 'hostile',
    mutations: mutations
      .slice(0, ownValue(weaknesses, 'mutated') ?? 0)
      .map((roll) => ({ roll, meaning: meaningOf({ table: 'mutation', roll }, rules) })),
  };
}
