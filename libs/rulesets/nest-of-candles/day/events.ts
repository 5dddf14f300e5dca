import { defineEvent, on, type Timer } from '@leyline/kernel/public';
import { Character } from '../sheet/character.js';
import { FRESH_DAY } from '../sheet/today.js';

export const DayEnded = defineEvent(
  'DayEnded',
  'Task spirits are free of their tasks, and aspects and spell-like abilities can be used anew.',
  {},
  {
    shownTo: { owner: [] },
    tell: (_, { subject }) => `A new day began for ${subject}.`,
    tally: () => ({ dailyUsesRenewed: 1 }),
  },
);

export const Rested = defineEvent(
  'Rested',
  'The character rested. An arcanist must study again, and may.',
  {},
  {
    shownTo: { owner: [] },
    tell: (_, { subject }) => `${subject} rested.`,
  },
);

export const dayReducers = [
  on(DayEnded, (character: Character) => ({
    ...character,
    today: FRESH_DAY,
    spirits: character.spirits.map((spirit) => ({ ...spirit, task: null })),
  })),
  on(Rested, (character: Character) => ({ ...character, rested: true, study: null })),
];

export const midnightTimer: Timer<Character> = {
  kind: 'midnight',
  due: ({ today }) => today.endsAt,
  fire({ id }, world) {
    world.record(Character, id, DayEnded({}));
  },
};
