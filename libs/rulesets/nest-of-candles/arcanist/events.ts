import { counted, defineEvent, idOf, on, oneOf, term, type Reducer } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Study } from '../sheet/arcana.js';
import { KnownSpell, type Character } from '../sheet/character.js';
import { used } from '../sheet/today.js';
import { Spell } from '../spells/spell.js';
import { TARGETS } from '../spells/targets.js';
import { bonusFor } from '../terms/abilities.js';

const BALANCE = {
  spellLevels: Type.Number({ description: 'Unspent, afterwards' }),
  reservedLevels: Type.Number({ description: 'Set aside for research, afterwards' }),
};

export const PagesDictated = defineEvent(
  'PagesDictated',
  'A change of arcanist level brought spell levels to spend, or took them back.',
  {
    change: Type.Number(),
    spellLevels: BALANCE.spellLevels,
    charismaBonuses: Type.Array(Type.Integer(), { description: 'What each arcanist level’s pages rest on' }),
    cause: oneOf(['creation', 'level']),
  },
  {
    shownTo: { owner: ['change', 'spellLevels', 'charismaBonuses', 'cause'] },
    tell: ({ change, charismaBonuses }, { subject }) =>
      `At arcanist level ${charismaBonuses.length}, ${subject} ${change < 0 ? 'lost' : 'gained'} ${counted(Math.abs(change), 'spell level')} to spend.`,
  },
);

export const SpellLevelsAllotted = defineEvent(
  'SpellLevelsAllotted',
  'The arcanist set spell levels aside for research, or the Judge corrected them.',
  { ...BALANCE, cause: oneOf(['creation', 'judge', 'reserve']) },
  {
    shownTo: { owner: ['spellLevels', 'reservedLevels', 'cause'] },
    tell: ({ spellLevels, reservedLevels }, { subject }) =>
      `${subject} was left with ${counted(spellLevels, 'spell level')} to spend and ${reservedLevels} reserved for research.`,
  },
);

export const SpellLevelsWithheld = defineEvent(
  'SpellLevelsWithheld',
  'Unspent spell levels went with the Charisma bonus that had brought them, or came back with it.',
  {
    ...BALANCE,
    withheldLevels: Type.Number({ description: 'In all, afterwards' }),
    cause: Type.Literal('charisma'),
  },
  {
    shownTo: { owner: ['spellLevels', 'reservedLevels', 'withheldLevels', 'cause'] },
    tell: ({ spellLevels, withheldLevels }, { subject }) =>
      `${subject} was left with ${counted(spellLevels, 'spell level')} to spend and ${withheldLevels} withheld for want of Charisma.`,
  },
);

export const SpellLearned = defineEvent(
  'SpellLearned',
  'A spell was written into the spellbook, for good.',
  {
    ...KnownSpell.properties,
    place: Type.Integer({ description: 'Among the book’s spells, from 0' }),
    ...BALANCE,
    cause: oneOf(['learning', 'research']),
  },
  {
    shownTo: { owner: ['spell', 'level', 'place', 'spellLevels', 'reservedLevels', 'cause'] },
    tell: ({ spell, cause }, words) =>
      `${words.subject} ${cause === 'research' ? 'discovered' : 'learned'} ${words.name(Spell, spell)}.`,
    tally: () => ({ spellsLearned: 1 }),
  },
);

export const ResearchFailed = defineEvent(
  'ResearchFailed',
  'Research came to nothing. The reserved spell levels stay.',
  { spell: idOf(Spell) },
  {
    shownTo: { owner: ['spell'] },
    tell: ({ spell }, words) => `${words.subject}’s research into ${words.name(Spell, spell)} failed.`,
  },
);

export const SpellbookStudied = defineEvent(
  'SpellbookStudied',
  'The arcanist learned the crafters’ names for the day.',
  { study: Study },
  {
    shownTo: { owner: ['study'] },
    tell: ({ study }, { subject }) => `${subject} studied the spellbook, feeling ${study.mood}.`,
  },
);

export const MoodChanged = defineEvent(
  'MoodChanged',
  'The arcanist is in another mood.',
  { mood: term() },
  {
    shownTo: { owner: ['mood'] },
    tell: ({ mood }, { subject }) => `${subject} became ${mood}.`,
  },
);

export const SpellCast = defineEvent(
  'SpellCast',
  'An arcanist cast a spell.',
  {
    spell: idOf(Spell),
    slot: Type.Integer({ description: 'The level of the slot that it took' }),
    casterLevel: Type.Integer(),
    saveDc: Type.Integer(),
    ...TARGETS,
  },
  {
    shownTo: { owner: ['spell', 'slot', 'casterLevel', 'saveDc', 'targets'] },
    tell: ({ spell, slot, casterLevel }, words) =>
      `${words.subject} cast ${words.name(Spell, spell)} at caster level ${casterLevel}, with a slot of level ${slot}.`,
  },
);

function oneMore(slots: readonly number[], slot: number): number[] {
  return slots.map((spent, level) => (level === slot ? spent + 1 : spent));
}

export const arcanistReducers: Reducer<Character>[] = [
  on(PagesDictated, (character: Character, { spellLevels, charismaBonuses }) => ({
    ...character,
    spellLevels,
    charismaBonuses,
    firstBonus:
      character.charismaBonuses.length > 0 ? character.firstBonus : bonusFor(character.abilities.cha),
  })),
  on(SpellLevelsWithheld, (character: Character, { spellLevels, reservedLevels, withheldLevels }) => ({
    ...character,
    spellLevels,
    reservedLevels,
    withheldLevels,
  })),
  on(SpellLevelsAllotted, (character: Character, { spellLevels, reservedLevels }) => ({
    ...character,
    spellLevels,
    reservedLevels,
  })),
  on(SpellLearned, (character: Character, { spell, level, place, spellLevels, reservedLevels }) => ({
    ...character,
    spells: character.spells.toSpliced(place, 0, { spell, level }),
    spellLevels,
    reservedLevels,
  })),
  on(ResearchFailed),
  on(SpellbookStudied, (character: Character, { study }) => ({
    ...character,
    study,
    mood: study.mood,
    rested: false,
  })),
  on(MoodChanged, (character: Character, { mood }) => ({ ...character, mood })),
  on(SpellCast, (character: Character, { slot }, time) => {
    const { study, today } = character;
    return {
      ...character,
      study: study && { ...study, slotsSpent: oneMore(study.slotsSpent, slot) },
      today: used(today, time, { slots: oneMore(today.slots, slot) }),
    };
  }),
];
