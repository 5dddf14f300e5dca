import { defineEvent, idOf, on, oneOf } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import type { Character } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';

const MEANS = ['instruction', 'invention', 'choice', 'judge'] as const;
export type Means = (typeof MEANS)[number];

const VERBS: Record<Means, string> = {
  instruction: 'learned',
  invention: 'invented',
  choice: 'chose',
  judge: 'was granted',
};

export const SpellLearned = defineEvent(
  'SpellLearned',
  'The magician knows a new spell. A mystic’s mark follows.',
  { spell: idOf(Spell), by: oneOf(MEANS) },
  {
    shownTo: { owner: ['spell', 'by'] },
    tell: ({ spell, by }, words) => `${words.subject} ${VERBS[by]} ${words.name(Spell, spell)}.`,
    tally: () => ({ spellsLearned: 1 }),
  },
);

export const StudyFailed = defineEvent(
  'StudyFailed',
  'The magician cannot try for this spell again before a new level.',
  { spell: idOf(Spell), level: Type.Integer() },
  {
    shownTo: { owner: ['spell', 'level'] },
    tell: ({ spell, level }, words) =>
      `${words.subject} failed to learn ${words.name(Spell, spell)}, and could try again only at level ${level + 1}.`,
    tally: () => ({ studiesFailed: 1 }),
  },
);

export const learningReducers = [
  on(SpellLearned, (magician: Character, { spell, by }) => ({
    ...magician,
    spells: [...magician.spells, spell],
    freeSpells: magician.freeSpells - (by === 'choice' ? 1 : 0),
    failedStudies: magician.failedStudies.filter((failed) => failed.spell !== spell),
  })),
  on(StudyFailed, (magician: Character, { spell, level }) => ({
    ...magician,
    failedStudies: [...magician.failedStudies.filter((failed) => failed.level >= level), { spell, level }],
  })),
];
