import {
  defineCommand,
  defineEvent,
  earliest,
  Field,
  field,
  on,
  Optional,
  quote,
  Refusal,
  refuse,
  sameName,
  signed,
  type Span,
  type Timer,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { endAfter } from '../end-after.js';
import { withSynonyms } from '../fields.js';
import { ABILITIES, ABILITY_NAMES, AbilityEffect, scoreOf, shifted, type Ability } from './abilities.js';
import { Character, inPlay } from './character.js';
import { succumb } from './health.js';

const MOST_EFFECTS = 50;

export const abilityWord = withSynonyms(
  field.word(ABILITIES),
  Object.fromEntries(ABILITIES.map((ability) => [ABILITY_NAMES[ability].toLowerCase(), ability])),
);

const AbilityEffectBegan = defineEvent(
  'AbilityEffectBegan',
  'Ability damage or a bonus changed a score for a while.',
  { effect: AbilityEffect },
  {
    shownTo: { owner: ['effect'] },
    tell: ({ effect: { name, ability, change, until } }, words) =>
      `${words.subject} took ${signed(change)} ${ABILITY_NAMES[ability]} from ${quote(name)}${until === null ? '' : `, until ${words.date(until)}`}.`,
  },
);

const AbilityEffectEnded = defineEvent(
  'AbilityEffectEnded',
  'A score is free of ability damage or a bonus.',
  { effect: AbilityEffect },
  {
    shownTo: { owner: ['effect'] },
    tell: ({ effect: { name, ability, change } }, { subject }) =>
      `${subject}’s ${signed(change)} ${ABILITY_NAMES[ability]} from ${quote(name)} ended.`,
    tally: () => ({ effectsEnded: 1 }),
  },
);

export const effectReducers = [
  on(AbilityEffectBegan, (character: Character, { effect }) => ({
    ...character,
    abilities: shifted(character.abilities, { [effect.ability]: effect.change }),
    effects: [...character.effects, effect],
  })),
  on(AbilityEffectEnded, (character: Character, { effect }) => ({
    ...character,
    abilities: shifted(character.abilities, { [effect.ability]: effect.change }, -1),
    effects: character.effects.filter(({ name }) => name !== effect.name),
  })),
];

export const effectTimer: Timer<Character> = {
  kind: 'ability-effect',
  due: ({ effects }) => earliest(effects.map(({ until }) => until)),
  fire({ id, effects }, world) {
    for (const effect of effects.filter(({ until }) => until !== null && until <= world.now)) {
      world.record(Character, id, AbilityEffectEnded({ effect }));
    }
    succumb(id, world);
  },
};

const Score = Type.Object({ score: Type.Integer({ description: 'As it now stands' }) });

class ApplyAbilityEffect {
  @Field(field.ref(Character)) character!: string;
  @Field(field.name, 'What causes it, such as a poison or a spell') name!: string;
  @Field(abilityWord) ability!: Ability;
  @Field(field.whole(-50, 50)) change!: number;
  @Optional(field.span, 'By default, until EndAbilityEffect') duration?: Span;
}

export const applyAbilityEffect = defineCommand({
  name: 'ApplyAbilityEffect',
  summary: 'Lowers or raises an ability score for a while. A lasting change is UpdateCharacter’s.',
  role: 'judge',
  body: ApplyAbilityEffect,
  result: Score,
  decide({ character: id, name, ability, change, duration }, world) {
    const until = endAfter(duration, world);
    if (until instanceof Refusal) return until;
    const character = inPlay(id, world);
    if (character instanceof Refusal) return character;
    if (character.effects.some((effect) => sameName(effect.name, name))) {
      return refuse(
        'already-exists',
        `${character.name} is under ${quote(name)}. End it, or use another name.`,
      );
    }
    if (character.effects.length >= MOST_EFFECTS) {
      return refuse('too-many-effects', `${character.name} is under ${MOST_EFFECTS} effects. End one first.`);
    }
    world.record(Character, id, AbilityEffectBegan({ effect: { name, ability, change, until } }));
    return { score: scoreOf(succumb(id, world), ability) };
  },
});

class EndAbilityEffect {
  @Field(field.ref(Character)) character!: string;
  @Field(field.name) name!: string;
}

export const endAbilityEffect = defineCommand({
  name: 'EndAbilityEffect',
  summary: 'Ends ability damage or a bonus. It cannot restore the drain of an alignment change.',
  role: 'judge',
  body: EndAbilityEffect,
  result: Score,
  decide({ character: id, name }, world) {
    const character = inPlay(id, world);
    if (character instanceof Refusal) return character;
    const effect = character.effects.find((each) => sameName(each.name, name));
    if (!effect) return refuse('not-found', `${character.name} is under no ${quote(name)}. See \`effects\`.`);
    world.record(Character, id, AbilityEffectEnded({ effect }));
    return { score: scoreOf(succumb(id, world), effect.ability) };
  },
});
