import { counted, defineEvent, idOf, nullable, on } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { gain, GAINS } from '../crafts/events.js';
import { withCrafts, withoutHolding } from '../crafts/state.js';
import { garbled } from '../spells/garbling.js';
import { Spell } from '../spells/spell.js';
import { Creature, MagicItem, magicItemOf, withResearch } from './state.js';

const named = { item: Type.String(), name: Type.String() };

export const MagicItemGained = defineEvent(
  'MagicItemGained',
  'The character holds a new magic item, or one of theirs has a further enchantment.',
  { item: MagicItem, cause: gain },
  {
    shownTo: { owner: ['item', 'cause'] },
    tell: ({ item, cause }, { subject }) => `${subject} ${GAINS[cause]} ${item.name}.`,
  },
);

export const CreatureGained = defineEvent(
  'CreatureGained',
  'The character keeps a construct, a crossbreed or one of the undead.',
  { creature: Creature, cause: gain },
  {
    shownTo: { owner: ['creature', 'cause'] },
    tell: ({ creature: { name, hitDice }, cause }, { subject }) =>
      `${subject} ${GAINS[cause]} ${name}, of ${counted(hitDice, 'Hit Die', 'Hit Dice')}.`,
  },
);

export const MagicItemUsed = defineEvent(
  'MagicItemUsed',
  'The character released a spell from a magic item, well or ill.',
  {
    ...named,
    spell: idOf(Spell),
    garbled,
    left: nullable(MagicItem, { description: 'Null if it is used up' }),
  },
  {
    shownTo: { owner: ['item', 'name', 'spell', 'garbled', 'left'] },
    tell: ({ name, spell, garbled, left }, words) =>
      `${words.subject} ${garbled ? 'garbled' : 'released'} ${words.name(Spell, spell)} from ${name}${left ? '' : ', and used it up'}.`,
  },
);

export const ScrollShelved = defineEvent(
  'ScrollShelved',
  'A scroll left the magic items for the scrolls that can be studied.',
  { ...named, spell: idOf(Spell) },
  {
    shownTo: { owner: ['item', 'name', 'spell'] },
    tell: ({ name }, { subject }) => `${subject} set ${name} aside for study.`,
  },
);

function withIdTaken(holder: Character): Character {
  return withCrafts(holder, ({ numbered }) => ({ numbered: numbered + 1 }));
}

function withItem(holder: Character, item: MagicItem): Character {
  const held = holder.research?.magicItems ?? [];
  return magicItemOf(holder, item.id)
    ? withResearch(holder, { magicItems: held.map((each) => (each.id === item.id ? item : each)) })
    : withResearch(withIdTaken(holder), { magicItems: [...held, item] });
}

export const creationReducers = [
  on(MagicItemGained, (holder: Character, { item }) => withItem(holder, item)),
  on(CreatureGained, (holder: Character, { creature }) =>
    withResearch(withIdTaken(holder), { creatures: [...(holder.research?.creatures ?? []), creature] }),
  ),
  on(MagicItemUsed, (holder: Character, { item, left }) =>
    left ? withItem(holder, left) : withoutHolding(holder, { item }),
  ),
  on(ScrollShelved, (holder: Character, { item, spell }) => ({
    ...withoutHolding(holder, { item }),
    scrolls: [...(holder.scrolls ?? []), spell],
  })),
];
