import { defineEvent, listed, on, oneOf } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { ABILITIES, ABILITY_NAMES, shifted, type Abilities } from '../characters/abilities.js';
import type { Character } from '../characters/character.js';
import { ALIGNMENTS, Drain, Quest } from './alignment.js';

function inWords(drain: Partial<Abilities>): string {
  return listed(ABILITIES.flatMap((each) => (drain[each] ? `${drain[each]} ${ABILITY_NAMES[each]}` : [])));
}

export const AlignmentChanged = defineEvent(
  'AlignmentChanged',
  'The character took another alignment.',
  {
    from: oneOf(ALIGNMENTS),
    to: oneOf(ALIGNMENTS),
    by: oneOf(['quest', 'drain']),
    drain: Drain,
    deity: Type.Optional(Type.String({ description: 'A new one, taken at the same time' })),
  },
  {
    shownTo: { owner: ['from', 'to', 'by', 'drain', 'deity'] },
    tell: ({ from, to, by, drain }, { subject }) =>
      `${subject} turned from ${from} to ${to}, ${by === 'quest' ? 'by a quest' : `at a drain of ${inWords(drain)}`}.`,
  },
);

export const DrainLifted = defineEvent(
  'DrainLifted',
  'A new level ended the drain of alignment changes.',
  { drain: Drain },
  {
    shownTo: { owner: ['drain'] },
    tell: ({ drain }, { subject }) => `${subject} regained ${inWords(drain)}.`,
  },
);

export const QuestArranged = defineEvent(
  'QuestArranged',
  'The Judge set a solo quest that will change the alignment.',
  { quest: Quest },
  {
    shownTo: { owner: ['quest'] },
    tell: ({ quest }, { subject }) =>
      `${subject} was set a quest to become ${quest.alignment} (${quest.description}).`,
  },
);

export const QuestFailed = defineEvent(
  'QuestFailed',
  'A quest ended with no change of alignment.',
  { alignment: oneOf(ALIGNMENTS) },
  {
    shownTo: { owner: ['alignment'] },
    tell: ({ alignment }, { subject }) => `${subject}’s quest to become ${alignment} came to nothing.`,
  },
);

function together(one: Partial<Abilities>, other: Partial<Abilities>): Partial<Abilities> {
  const sums = ABILITIES.map((ability) => [ability, (one[ability] ?? 0) + (other[ability] ?? 0)] as const);
  return Object.fromEntries(sums.filter(([, points]) => points > 0));
}

export const alignmentReducers = [
  on(AlignmentChanged, (character: Character, { to, by, drain, deity }) => ({
    ...character,
    alignment: to,
    deity: deity ?? character.deity,
    abilities: shifted(character.abilities, drain, -1),
    drain: together(character.drain, drain),
    quest: by === 'quest' ? null : character.quest,
  })),
  on(DrainLifted, (character: Character, { drain }) => ({
    ...character,
    abilities: shifted(character.abilities, drain),
    drain: {},
  })),
  on(QuestArranged, (character: Character, { quest }) => ({ ...character, quest })),
  on(QuestFailed, (character: Character) => ({ ...character, quest: null })),
];
