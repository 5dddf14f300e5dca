import { counted, defineEvent, idOf, inWords, on, oneOf } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Subjects } from '../magic/magic.js';
import type { Character } from '../sheet/character.js';
import { Memorized, Page } from '../sheet/memory.js';
import { PurchaseDc, Spell } from '../spells/spell.js';

export const SpellBookBought = defineEvent(
  'SpellBookBought',
  'The character has a blank spell book.',
  { purchaseDc: PurchaseDc },
  {
    shownTo: { owner: ['purchaseDc'] },
    tell: ({ purchaseDc }, { subject }) => `${subject} bought a spell book, at purchase DC ${purchaseDc}.`,
  },
);

export const SpellScribed = defineEvent(
  'SpellScribed',
  'A spell was written into the book.',
  { ...Page.properties, purchaseDc: PurchaseDc },
  {
    shownTo: { owner: ['spell', 'learned', 'purchaseDc'] },
    tell: ({ spell, purchaseDc }, words) =>
      `${words.subject} scribed ${words.name(Spell, spell)}, at purchase DC ${purchaseDc}.`,
  },
);

export const BookSpellLearned = defineEvent(
  'BookSpellLearned',
  'A spell in the book can now be memorized.',
  { spell: idOf(Spell), purchaseDc: PurchaseDc },
  {
    shownTo: { owner: ['spell', 'purchaseDc'] },
    tell: ({ spell }, words) => `${words.subject} learned ${words.name(Spell, spell)} as the book has it.`,
    tally: () => ({ spellsLearned: 1 }),
  },
);

export const BookStudied = defineEvent(
  'BookStudied',
  'The day’s hour of study is done.',
  {},
  {
    shownTo: { owner: [] },
    tell: (_, { subject }) => `${subject} spent an hour with the spell book.`,
  },
);

export const SpellMemorized = defineEvent(
  'SpellMemorized',
  'A spell is paid for, and waits in the mind.',
  Memorized.properties,
  {
    shownTo: { owner: ['spell', 'level', 'effectLevel', 'fromBook', 'until'] },
    tell: ({ spell, fromBook }, words) =>
      `${words.subject} memorized ${words.name(Spell, spell)}${fromBook ? ' from the book' : ''}.`,
  },
);

export const MemorizedSpellCast = defineEvent(
  'MemorizedSpellCast',
  'A memorized spell took effect, and left the mind.',
  { spell: idOf(Spell), effectLevel: Type.Integer(), subjects: Subjects },
  {
    shownTo: { owner: ['spell', 'effectLevel', 'subjects'] },
    tell: ({ spell }, words) => `${words.subject} cast ${words.name(Spell, spell)} from memory.`,
  },
);

export const FORGETTINGS = ['sleep', 'unconsciousness', 'death', 'time'] as const;

export const SpellsForgotten = defineEvent(
  'SpellsForgotten',
  'Memorized spells were lost.',
  { count: Type.Integer({ description: 'The oldest so many' }), cause: oneOf(FORGETTINGS) },
  {
    shownTo: { owner: ['count', 'cause'] },
    tell: ({ count, cause }, { subject }) =>
      `${subject} lost ${counted(count, 'memorized spell')} to ${inWords(cause)}.`,
    tally: ({ count }) => ({ spellsForgotten: count }),
  },
);

export const CharacterSlept = defineEvent(
  'CharacterSlept',
  'The character is rested.',
  {},
  {
    shownTo: { owner: [] },
    tell: (_, { subject }) => `${subject} slept.`,
  },
);

export const memoryReducers = [
  on(SpellBookBought, (character: Character) => ({ ...character, spellBook: [] })),
  on(SpellScribed, (character: Character, { spell, learned }) => ({
    ...character,
    spellBook: [...(character.spellBook ?? []), { spell, learned }],
  })),
  on(BookSpellLearned, (character: Character, { spell }) => ({
    ...character,
    spellBook: (character.spellBook ?? []).map((page) =>
      page.spell === spell ? { spell, learned: true } : page,
    ),
  })),
  on(BookStudied, (character: Character) => ({ ...character, studied: true })),
  on(SpellMemorized, (character: Character, { spell, level, effectLevel, fromBook, until }) => ({
    ...character,
    memorized: [...character.memorized, { spell, level, effectLevel, fromBook, until }],
  })),
  on(MemorizedSpellCast, (character: Character, { spell }) => {
    const oldest = character.memorized.findIndex((each) => each.spell === spell);
    return { ...character, memorized: character.memorized.filter((_, index) => index !== oldest) };
  }),
  on(SpellsForgotten, (character: Character, { count }) => ({
    ...character,
    memorized: character.memorized.slice(count),
  })),
  on(CharacterSlept, (character: Character, _, time) => ({ ...character, sleptAt: time, studied: false })),
];
