import { defineEvent, idOf, inWords, on, oneOf, quote, signed, term } from '@leyline/kernel/public';
import { shifts, withEffect, withoutEffect } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Drain } from '../sheet/alignment.js';
import type { Character } from '../sheet/character.js';
import { AbilityEffect, bearing, ridOf, SpellEffect, type Effect } from '../sheet/effect.js';
import { Spell } from '../spells/spell.js';
import { ABILITY_NAMES, pointsInWords } from '../terms/abilities.js';

export const EffectBegan = defineEvent(
  'EffectBegan',
  'A spell began to last on the character.',
  { effect: SpellEffect },
  {
    shownTo: { owner: ['effect'] },
    tell: ({ effect: { name, hold, until } }, words) =>
      hold
        ? `${hold.spirit} began to hold ${name} for ${words.subject}.`
        : `${words.subject} came under ${name}${until === null ? '' : `, until ${words.date(until)}`}.`,
  },
);

export const EffectChanged = defineEvent(
  'EffectChanged',
  'A spell on the character took a step of its course, or spent some of its pool.',
  { spell: idOf(Spell), ...Type.Pick(SpellEffect, ['number', 'pool', 'course']).properties },
  {
    shownTo: { owner: ['spell', 'number', 'pool', 'course'] },
    tell: ({ spell, pool }, words) =>
      `${words.name(Spell, spell)} stayed on ${words.subject}${pool === undefined ? '' : `, with ${pool} left`}.`,
  },
);

export const EffectEnded = defineEvent(
  'EffectEnded',
  'The character is free of a spell.',
  {
    spell: idOf(Spell),
    number: Type.Integer(),
    ending: oneOf(['expired', 'ended', 'used', 'broken', 'saved', 'cured', 'renewed', 'released']),
    by: Type.Optional(Type.String({ description: 'What broke it' })),
  },
  {
    shownTo: { owner: ['spell', 'number', 'ending', 'by'] },
    tell: ({ spell, ending, by }, words) =>
      `${words.name(Spell, spell)} left ${words.subject} (${by ?? ending}).`,
    tally: () => ({ effectsEnded: 1 }),
  },
);

export const AbilityEffectBegan = defineEvent(
  'AbilityEffectBegan',
  'Ability damage or a bonus changed a score for a while.',
  { effect: AbilityEffect },
  {
    shownTo: { owner: ['effect'] },
    tell: ({ effect: { name, ability, change, until } }, words) =>
      `${words.subject} took ${signed(change)} ${ABILITY_NAMES[ability]} from ${quote(name)}${until === null ? '' : `, until ${words.date(until)}`}.`,
  },
);

export const AbilityEffectEnded = defineEvent(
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

export const AspectEnded = defineEvent(
  'AspectEnded',
  'The loa left the character.',
  { creature: term() },
  {
    shownTo: { owner: ['creature'] },
    tell: ({ creature }, { subject }) => `The aspect of the ${inWords(creature)} left ${subject}.`,
    tally: () => ({ aspectsEnded: 1 }),
  },
);

export const DrainLifted = defineEvent(
  'DrainLifted',
  'A new level ended the drain of alignment changes.',
  { drain: Drain },
  {
    shownTo: { owner: ['drain'] },
    tell: ({ drain }, { subject }) => `${subject} regained ${pointsInWords(drain)}.`,
  },
);

export const effectReducers = [
  on(EffectBegan, (character: Character, { effect }) => withEffect<Effect, Character>(character, effect)),
  on(EffectChanged, (character: Character, { number, pool, course }) => ({
    ...character,
    effects: character.effects.map((each) =>
      each.number === number ? { ...each, ...(pool && { pool }), ...(course && { course }) } : each,
    ),
  })),
  on(EffectEnded, (character: Character, { number }) => withoutEffect(character, number)),
  on(AbilityEffectBegan, (character: Character, { effect }) =>
    bearing(character, {
      ...effect,
      hooks: [shifts(effect.ability, effect.change)],
    }),
  ),
  on(AbilityEffectEnded, (character: Character, { effect }) =>
    ridOf(character, (each) => 'ability' in each && each.name === effect.name),
  ),
  on(AspectEnded, (character: Character) => ridOf(character, (effect) => 'aspect' in effect)),
  on(DrainLifted, (character: Character) => ridOf(character, (effect) => 'drain' in effect)),
];
