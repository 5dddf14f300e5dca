import { counted, defineEvent, idOf, on } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import type { Character } from '../sheet/character.js';
import { StoredSpell, type Focus } from '../sheet/focus.js';
import { Spell } from '../spells/spell.js';

const focus = Type.String({ description: 'Its name' });

export const FocusBegun = defineEvent(
  'FocusBegun',
  'The sorcerer set to work on a new focus.',
  { focus, surface: Type.Integer() },
  {
    shownTo: { owner: ['focus', 'surface'] },
    tell: ({ focus }, { subject }) => `${subject} began to make ${focus} a focus.`,
  },
);

export const FocusResumed = defineEvent(
  'FocusResumed',
  'The sorcerer went back to work on a focus in time.',
  { focus },
  {
    shownTo: { owner: ['focus'] },
    tell: ({ focus }, { subject }) => `${subject} went on carving ${focus}.`,
  },
);

export const FocusCarved = defineEvent(
  'FocusCarved',
  'The work on a focus stopped, and its whole days count.',
  { focus, gained: Type.Integer(), capacity: Type.Integer(), pausedAt: Type.Integer() },
  {
    shownTo: { owner: ['focus', 'gained', 'capacity', 'pausedAt'] },
    tell: ({ focus, gained, capacity }, { subject }) =>
      `${subject} carved ${counted(gained, 'level')} into ${focus}, for a capacity of ${capacity}.`,
    tally: ({ gained }) => ({ focusCapacity: gained }),
  },
);

export const FocusSealed = defineEvent(
  'FocusSealed',
  'The work paused for more than eight hours, and the focus can never grow.',
  { focus },
  {
    shownTo: { owner: ['focus'] },
    tell: ({ focus }, { subject }) => `${subject} left ${focus} too long for it ever to grow.`,
    tally: () => ({ fociSealed: 1 }),
  },
);

export const FocusMoved = defineEvent(
  'FocusMoved',
  'The sorcerer lost or regained touch with a focus.',
  { focus, inContact: Type.Boolean() },
  {
    shownTo: { owner: ['focus', 'inContact'] },
    tell: ({ focus, inContact }, { subject }) =>
      `${subject} ${inContact ? 'took up' : 'was parted from'} ${focus}.`,
  },
);

export const FocusBroken = defineEvent(
  'FocusBroken',
  'A focus is gone, and its spells escaped harmlessly.',
  { focus, spells: Type.Array(idOf(Spell)) },
  {
    shownTo: { owner: ['focus', 'spells'] },
    tell: ({ focus, spells }, { subject }) =>
      `${subject} lost ${focus}, which broke with ${counted(spells.length, 'spell')} in it.`,
  },
);

export const SpellStored = defineEvent(
  'SpellStored',
  'A finished casting went into a focus.',
  { focus, stored: StoredSpell },
  {
    shownTo: { owner: ['focus', 'stored'] },
    tell: ({ focus, stored }, words) =>
      `${words.subject} stored ${words.name(Spell, stored.spell)} in ${focus}, at power ${stored.power}.`,
    tally: () => ({ spellsStored: 1 }),
  },
);

export const SpellReleased = defineEvent(
  'SpellReleased',
  'The oldest casting of a spell left a focus.',
  { focus, spell: idOf(Spell) },
  {
    shownTo: { owner: ['focus', 'spell'] },
    tell: ({ focus, spell }, words) => `${words.subject} released ${words.name(Spell, spell)} from ${focus}.`,
  },
);

function changing(sorcerer: Character, name: string, change: (focus: Focus) => Partial<Focus>): Character {
  return {
    ...sorcerer,
    foci: sorcerer.foci.map((each) => (each.name === name ? { ...each, ...change(each) } : each)),
  };
}

export const focusReducers = [
  on(FocusBegun, (sorcerer: Character, { focus: name, surface }) => ({
    ...sorcerer,
    foci: [
      ...sorcerer.foci,
      { name, surface, capacity: 0, spells: [], inContact: true, sealed: false, pausedAt: null },
    ],
  })),
  on(FocusResumed, (sorcerer: Character, { focus }) => changing(sorcerer, focus, () => ({ pausedAt: null }))),
  on(FocusCarved, (sorcerer: Character, { focus, capacity, pausedAt }) =>
    changing(sorcerer, focus, () => ({ capacity, pausedAt })),
  ),
  on(FocusSealed, (sorcerer: Character, { focus }) => changing(sorcerer, focus, () => ({ sealed: true }))),
  on(FocusMoved, (sorcerer: Character, { focus, inContact }) =>
    changing(sorcerer, focus, () => ({ inContact })),
  ),
  on(FocusBroken, (sorcerer: Character, { focus }) => ({
    ...sorcerer,
    foci: sorcerer.foci.filter(({ name }) => name !== focus),
  })),
  on(SpellStored, (sorcerer: Character, { focus, stored }) =>
    changing(sorcerer, focus, ({ spells }) => ({ spells: [...spells, stored] })),
  ),
  on(SpellReleased, (sorcerer: Character, { focus, spell }) =>
    changing(sorcerer, focus, ({ spells }) => {
      const oldest = spells.findIndex((each) => each.spell === spell);
      return { spells: spells.filter((_, index) => index !== oldest) };
    }),
  ),
];
