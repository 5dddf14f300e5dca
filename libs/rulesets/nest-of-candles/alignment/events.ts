import { defineEvent, inWords, on, oneOf } from '@leyline/kernel/public';
import { shifts } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { ALIGNMENTS, Drain, Quest } from '../sheet/alignment.js';
import type { Character } from '../sheet/character.js';
import { bearing, drainOn, ridOf } from '../sheet/effect.js';
import { ABILITIES, pointsInWords, type Abilities } from '../terms/abilities.js';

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
      `${subject} turned from ${inWords(from)} to ${inWords(to)}, ${by === 'quest' ? 'by a quest' : `at a drain of ${pointsInWords(drain)}`}.`,
  },
);

export const QuestArranged = defineEvent(
  'QuestArranged',
  'The Judge set a solo quest that will change the alignment.',
  { quest: Quest },
  {
    shownTo: { owner: ['quest'] },
    tell: ({ quest }, { subject }) =>
      `${subject} was set a quest to become ${inWords(quest.alignment)} (${quest.description}).`,
  },
);

export const QuestFailed = defineEvent(
  'QuestFailed',
  'A quest ended with no change of alignment.',
  { alignment: oneOf(ALIGNMENTS) },
  {
    shownTo: { owner: ['alignment'] },
    tell: ({ alignment }, { subject }) =>
      `${subject}’s quest to become ${inWords(alignment)} came to nothing.`,
  },
);

/** Drains add up into one effect, which one event lifts. */
function drained(character: Character, more: Partial<Abilities>): Character {
  const sums = ABILITIES.map((each) => [each, (drainOn(character)[each] ?? 0) + (more[each] ?? 0)] as const);
  const lost = sums.filter(([, points]) => points > 0);
  return bearing(
    ridOf(character, (effect) => 'drain' in effect),
    {
      condition: 'drained',
      until: null,
      drain: Object.fromEntries(lost),
      hooks: lost.map(([ability, points]) => shifts(ability, -points)),
    },
  );
}

export const alignmentReducers = [
  on(AlignmentChanged, (character: Character, { to, by, drain, deity }) => ({
    ...(by === 'drain' ? drained(character, drain) : { ...character, quest: null }),
    alignment: to,
    deity: deity ?? character.deity,
  })),
  on(QuestArranged, (character: Character, { quest }) => ({ ...character, quest })),
  on(QuestFailed, (character: Character) => ({ ...character, quest: null })),
];
