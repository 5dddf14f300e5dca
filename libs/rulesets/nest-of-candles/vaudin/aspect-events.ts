import { defineEvent, on, term } from '@leyline/kernel/public';
import type { Character } from '../sheet/character.js';
import { bearing } from '../sheet/effect.js';
import { Aspect, Creature, Statistics } from '../sheet/service.js';
import { used } from '../sheet/today.js';

export const AspectChosen = defineEvent(
  'AspectChosen',
  'A vaudin chose a creature of the loa’s, or advanced an earlier one.',
  { choice: Creature },
  {
    shownTo: { owner: ['choice'] },
    tell: ({ choice: { creature, tiers, cr } }, { subject }) =>
      `${subject} ${tiers.length > 1 ? 'advanced' : 'chose'} the aspect of the ${creature}${cr === null ? '' : `, at CR ${cr}`}.`,
  },
);

export const AspectDescribed = defineEvent(
  'AspectDescribed',
  'The Judge gave the statistics of a vaudin’s creature.',
  { creature: term(), statistics: Statistics },
  {
    shownTo: { owner: ['creature', 'statistics'] },
    tell: ({ creature, statistics: { str, dex, con, hitPoints } }, { subject }) =>
      `${subject}’s ${creature} was given Strength ${str}, Dexterity ${dex}, Constitution ${con} and ${hitPoints} hp.`,
  },
);

export const AspectAssumed = defineEvent(
  'AspectAssumed',
  'A loa began to ride the character.',
  { aspect: Aspect },
  {
    shownTo: { owner: ['aspect'] },
    tell: ({ aspect }, { subject }) =>
      `${subject} took on the ${aspect.quality ?? aspect.power} of the ${aspect.creature}.`,
  },
);

export const aspectReducers = [
  on(AspectChosen, (character: Character, { choice }) => ({
    ...character,
    creatures: [...character.creatures.filter(({ creature }) => creature !== choice.creature), choice],
  })),
  on(AspectDescribed, (character: Character, { creature, statistics }) => ({
    ...character,
    creatures: character.creatures.map((each) =>
      each.creature === creature ? { ...each, statistics } : each,
    ),
  })),
  on(AspectAssumed, (character: Character, { aspect }, time) => {
    const { today } = character;
    return {
      ...bearing(character, {
        condition: 'ridden',
        until: aspect.until,
        aspect,
      }),
      today: aspect.lentBy === null ? used(today, time, { aspects: today.aspects + 1 }) : today,
    };
  }),
];
