import { defineEvent, idOf, on, oneOf, type Reducer, type Scene } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character, nextNumber } from '../characters/character.js';
import { Spell } from '../spells/spell.js';
import { Effect, ENDINGS, type Ending } from './effect.js';

const MOST_EFFECTS = 200;

const EffectBegan = defineEvent(
  'EffectBegan',
  'The character bears a spell.',
  { effect: Effect },
  {
    shownTo: { owner: ['effect'] },
    tell({ effect: { spell, until, caught } }, words) {
      const end = until === null ? '' : `, until ${words.date(until)}`;
      return `${words.subject} ${caught ? 'was caught in' : 'came under'} ${words.name(Spell, spell)}${end}.`;
    },
  },
);

const ENDED_BY: Record<Ending, string> = {
  expired: 'ran out',
  ended: 'was ended',
  used: 'was used up',
  replaced: 'gave way to a newer spell',
  dispelled: 'was dispelled',
  resisted: 'was thrown off',
};

const EffectEnded = defineEvent(
  'EffectEnded',
  'The character no longer bears a spell.',
  { number: Type.Integer(), spell: idOf(Spell), ending: oneOf(ENDINGS) },
  {
    shownTo: { owner: ['number', 'spell', 'ending'] },
    tell: ({ spell, ending }, words) =>
      `The ${words.name(Spell, spell)} on ${words.subject} ${ENDED_BY[ending]}.`,
    tally: ({ ending }) => (ending === 'expired' ? { effectsExpired: 1 } : undefined),
  },
);

export const HazardFaced = defineEvent(
  'HazardFaced',
  'Someone met a danger or a test of a spell that this character bears.',
  {
    spell: idOf(Spell),
    hazard: Type.String(),
    damage: Type.Integer({ description: 'As rolled; 0 if avoided' }),
  },
  {
    shownTo: { owner: ['spell', 'hazard', 'damage'] },
    tell: ({ spell, hazard, damage }, words) =>
      `The ${words.name(Spell, spell)} on ${words.subject} came into play (${hazard}${damage > 0 ? `, for ${damage} damage` : ''}).`,
  },
);

export const QuakeEnded = defineEvent(
  'QuakeEnded',
  'An earthquake ended with the character still trapped.',
  {
    swallowed: Type.Boolean(),
    duration: Type.Optional(Type.Integer({ description: 'Of the digging that will free it' })),
  },
  {
    shownTo: { owner: ['swallowed', 'duration'] },
    tell: ({ duration }, words) =>
      duration === undefined
        ? `The earth swallowed ${words.subject}, who is dead and lost.`
        : `${words.subject} lived through the earthquake, buried under ${words.span(duration)} of digging.`,
    tally: ({ swallowed }) => ({ swallowed }),
  },
);

export const DominationEnded = defineEvent(
  'DominationEnded',
  'The character’s mind is its own again.',
  { remembers: Type.Boolean() },
  {
    shownTo: { owner: ['remembers'] },
    tell: ({ remembers }, { subject }) =>
      `${subject} came to, remembering ${remembers ? 'everything' : 'only fragments'}.`,
  },
);

export const effectReducers: Reducer<Character>[] = [
  on(EffectBegan, (bearer: Character, { effect }) => ({ ...bearer, effects: [...bearer.effects, effect] })),
  on(EffectEnded, (bearer: Character, { number }) => ({
    ...bearer,
    effects: bearer.effects.filter((effect) => effect.number !== number),
  })),
  on(HazardFaced),
  on(QuakeEnded),
  on(DominationEnded),
];

export function endEffect(bearer: string, { number, spell }: Effect, ending: Ending, world: Scene): void {
  world.record(Character, bearer, EffectEnded({ number, spell, ending }));
}

/**
 * A spell takes the place of an earlier casting of itself, or on a full sheet of the oldest effect. A hostile
 * one replaces only its own caster's, or a victim could be rid of it by casting the same on itself.
 */
export function beginEffect(bearer: string, effect: Omit<Effect, 'number'>, world: Scene): void {
  const { effects } = world.get(Character, bearer);
  const isWelcome = ['friend', 'anyone'].includes(world.get(Spell, effect.spell).aim);
  const isLike = ({ spell, caster, caught, lasting }: Effect) =>
    spell === effect.spell &&
    (isWelcome || caster === effect.caster) &&
    lasting === effect.lasting &&
    !caught === !effect.caught;
  const displaced = (effect.stacks ? undefined : effects.find(isLike)) ?? effects.at(-MOST_EFFECTS);
  if (displaced) endEffect(bearer, displaced, 'replaced', world);
  world.record(Character, bearer, EffectBegan({ effect: { number: nextNumber(bearer, world), ...effect } }));
}
