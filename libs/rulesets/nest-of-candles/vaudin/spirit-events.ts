import { defineEvent, idOf, on } from '@leyline/kernel/public';
import { withFailedCheck } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Check } from '../effects/checks.js';
import type { Character } from '../sheet/character.js';
import { Spirit } from '../sheet/service.js';
import { used } from '../sheet/today.js';
import { Spell } from '../spells/spell.js';
import { TARGETS } from '../spells/targets.js';

export const SpiritBound = defineEvent(
  'SpiritBound',
  'A vaudin came to terms with a task spirit.',
  { spirit: Spirit },
  {
    shownTo: { owner: ['spirit'] },
    tell: ({ spirit: { name, spellLevel, hitDice } }, { subject }) =>
      `${subject} bound ${name}, a task spirit of ${hitDice} HD, for spells up to level ${spellLevel}.`,
  },
);

export const SpiritReleased = defineEvent(
  'SpiritReleased',
  'A task spirit left the vaudin’s service.',
  { spirit: Type.String() },
  {
    shownTo: { owner: ['spirit'] },
    tell: ({ spirit }, { subject }) => `${spirit} left ${subject}’s service.`,
  },
);

export const Tasking = Type.Object({
  ...Check.properties,
  spirit: Type.String(),
  spell: idOf(Spell),
  casterLevel: Type.Integer(),
  casts: Type.Integer({ description: 'Today’s, with this one' }),
});

export const SpiritTasked = defineEvent(
  'SpiritTasked',
  'A vaudin asked a task spirit for its one spell of the day.',
  { ...Tasking.properties, ...TARGETS },
  {
    shownTo: {
      owner: [
        'outcome',
        'spirit',
        'spell',
        'dc',
        'roll',
        'modifiers',
        'total',
        'casterLevel',
        'casts',
        'targets',
      ],
    },
    tell: ({ outcome, spirit, spell, dc, total }, words) =>
      `${spirit} ${outcome === 'success' ? 'cast' : 'would not cast'} ${words.name(Spell, spell)} for ${words.subject}, on Diplomacy of ${total} against DC ${dc}.`,
  },
);

/** Names the check that may not be tried twice in a round. */
export const askingOf = (spirit: string) => `spirit ${spirit}`;

export const spiritReducers = [
  on(SpiritBound, (character: Character, { spirit }) => ({
    ...character,
    spirits: [...character.spirits, spirit],
  })),
  on(SpiritReleased, (character: Character, { spirit }) => ({
    ...character,
    spirits: character.spirits.filter(({ name }) => name !== spirit),
  })),
  on(SpiritTasked, (character: Character, { outcome, spirit, spell, casts }, time) => ({
    ...(outcome === 'success' ? character : withFailedCheck(character, askingOf(spirit), time)),
    spirits: character.spirits.map((each) =>
      each.name === spirit ? { ...each, task: { spell, casts } } : each,
    ),
    today: used(character.today, time),
  })),
];
