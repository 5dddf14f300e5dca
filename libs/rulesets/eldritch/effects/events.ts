import {
  counted,
  defineEvent,
  idOf,
  nullable,
  objectShowing,
  on,
  oneOf,
  quantity,
  term,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { NATURES } from '../conditions/natures.js';
import { Place } from '../places/place.js';
import { SOURCES } from '../places/power.js';
import { Spell } from '../spells/spell.js';
import { CONDITION_KINDS } from '../words/conditions.js';
import { ALIGNMENTS } from '../words/creatures.js';

export const RemedyFailed = defineEvent(
  'RemedyFailed',
  'A spell did not end a condition that a stronger caster had laid.',
  { spell: idOf(Spell), kind: oneOf(CONDITION_KINDS), percent: Type.Integer(), roll: Type.Integer() },
  {
    shownTo: { owner: ['spell', 'kind', 'percent', 'roll'] },
    tell: ({ spell, kind, percent, roll }, words) =>
      `${words.name(Spell, spell)} left ${words.subject} ${NATURES[kind].told}, on a roll of ${roll} against ${percent}%.`,
  },
);

export const Atoned = defineEvent(
  'Atoned',
  'The character stayed pure for as long as an atonement asked.',
  { alignment: nullable(oneOf(ALIGNMENTS), { description: 'The one regained, if any' }) },
  {
    shownTo: { owner: ['alignment'] },
    tell: ({ alignment }, { subject }) =>
      `${subject} completed an atonement${alignment === null ? '' : `, and was ${alignment} again`}.`,
    tally: ({ alignment }) => ({ atonements: 1, ...(alignment && { alignment }) }),
  },
);

export const AlignmentRestored = defineEvent(
  'AlignmentRestored',
  'An atonement undid an alignment that magic had forced.',
  { alignment: oneOf(ALIGNMENTS) },
  {
    shownTo: { owner: ['alignment'] },
    tell: ({ alignment }, { subject }) => `${subject} was ${alignment} again.`,
    tally: ({ alignment }) => ({ alignment }),
  },
);

export const Finding = objectShowing(['place', 'source', 'miles', 'direction'], {
  place: idOf(Place),
  source: oneOf(SOURCES),
  miles: nullable(quantity('miles'), { description: 'Null unless LocatePlace has placed it and the caster' }),
  direction: nullable(term()),
});
export type Finding = Static<typeof Finding>;

function wayInWords({ miles, direction }: Pick<Finding, 'miles' | 'direction'>): string {
  return miles === null || direction === null ? '' : `, ${counted(miles, 'mile')} to the ${direction}`;
}

export const PlaceSought = defineEvent(
  'PlaceSought',
  'The character sensed the most potent place of power in range, if there was one.',
  { found: nullable(Finding) },
  {
    shownTo: { owner: ['found'] },
    tell({ found }, words) {
      if (!found) return `${words.subject} sensed no place of power.`;
      return `${words.subject} sensed the power of ${words.name(Place, found.place)}${wayInWords(found)}.`;
    },
  },
);

export const Haunting = objectShowing(['creature', 'miles', 'direction'], {
  creature: term({ description: 'Its race, or `undead` for one of no known sort' }),
  ...Type.Pick(Finding, ['miles', 'direction']).properties,
});
export type Haunting = Static<typeof Haunting>;

export const UndeadSought = defineEvent(
  'UndeadSought',
  'The character sensed the nearest undead in range, if there was one.',
  { haunting: nullable(Haunting) },
  {
    shownTo: { owner: ['haunting'] },
    tell: ({ haunting }, { subject }) =>
      `${subject} sensed ${haunting ? `the undead${wayInWords(haunting)}` : 'no undead'}.`,
  },
);

export const FormulaRevealed = defineEvent(
  'FormulaRevealed',
  'A power of another sphere gave the character the text of a spell to study.',
  { spell: idOf(Spell), into: oneOf(['codices', 'spellBooks']) },
  {
    shownTo: { owner: ['spell', 'into'] },
    tell: ({ spell }, words) => `A power gave ${words.subject} the formula of ${words.name(Spell, spell)}.`,
  },
);

export const effectReducers = [
  on(UndeadSought, (character: Character) => character),
  on(FormulaRevealed, (character: Character, { spell, into }) => ({
    ...character,
    [into]: [...new Set([...(character[into] ?? []), spell])],
  })),
  on(RemedyFailed, (character: Character) => character),
  on(PlaceSought, (character: Character) => character),

  on(AlignmentRestored, ({ trueAlignment, ...character }: Character, { alignment }) => ({
    ...character,
    alignment,
  })),
  on(Atoned, (character: Character, { alignment }) => {
    const { formerAlignment, ...restored } = character;
    return { ...(alignment ? { ...restored, alignment } : character), atonedAtLevel: character.level };
  }),
];
