import { CHARACTER, counted, defineEvent, idOf, nullable, on, oneOf } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { because } from '../phrases.js';
import { Spell } from '../spells/spell.js';
import { Creature, MagicItem, withResearch } from './state.js';

const AnotherCharacter = { name: CHARACTER };
const from = Type.Optional(idOf(AnotherCharacter, { description: 'The giver, if it was not made here' }));
const named = { id: Type.Integer(), name: Type.String() };

export const MagicItemGained = defineEvent(
  'MagicItemGained',
  'The character holds a new magic item, or one of theirs has a further enchantment.',
  { item: MagicItem, from },
  {
    tell: ({ item, from }, words) =>
      from === undefined
        ? `${words.subject} finished ${item.name}.`
        : `${words.subject} received ${item.name} from ${words.name(AnotherCharacter, from)}.`,
  },
);

export const CreatureGained = defineEvent(
  'CreatureGained',
  'The character keeps a construct, a crossbreed or one of the undead.',
  { creature: Creature, from },
  {
    tell: ({ creature: { name, hitDice }, from }, words) =>
      from === undefined
        ? `${words.subject} brought forth ${name}, of ${counted(hitDice, 'Hit Die', 'Hit Dice')}.`
        : `${words.subject} received ${name} from ${words.name(AnotherCharacter, from)}.`,
  },
);

export const MagicItemUsed = defineEvent(
  'MagicItemUsed',
  'The character released a spell from a magic item.',
  { ...named, spell: idOf(Spell), left: nullable(MagicItem, { description: 'Null if it is used up' }) },
  {
    tell: ({ name, spell, left }, words) =>
      `${words.subject} released ${words.name(Spell, spell)} from ${name}${left ? '' : ', and used it up'}.`,
  },
);

export const ScrollShelved = defineEvent(
  'ScrollShelved',
  'A scroll left the magic items for the scrolls that can be studied.',
  { ...named, spell: idOf(Spell) },
  { tell: ({ name }, { subject }) => `${subject} set ${name} aside for study.` },
);

export const CreationLost = defineEvent(
  'CreationLost',
  'A magic item or a creature left the sheet.',
  {
    ...named,
    cause: oneOf(['given', 'destroyed']),
    to: Type.Optional(idOf(AnotherCharacter)),
    reason: Type.Optional(Type.String()),
  },
  {
    tell: ({ name, to, reason }, words) =>
      to === undefined
        ? `${words.subject} lost ${name} for good${because(reason)}.`
        : `${words.subject} gave ${name} to ${words.name(AnotherCharacter, to)}.`,
  },
);

function without(character: Character, id: number): Character {
  const { magicItems, creatures } = character.research ?? {};
  return withResearch(character, {
    ...(magicItems && { magicItems: magicItems.filter((item) => item.id !== id) }),
    ...(creatures && { creatures: creatures.filter((creature) => creature.id !== id) }),
  });
}

function withItem(character: Character, item: MagicItem): Character {
  const others = character.research?.magicItems?.filter(({ id }) => id !== item.id) ?? [];
  return withResearch(character, { magicItems: [...others, item].sort((a, b) => a.id - b.id) });
}

export const creationReducers = [
  on(MagicItemGained, (character: Character, { item }) => withItem(character, item)),
  on(CreatureGained, (character: Character, { creature }) =>
    withResearch(character, { creatures: [...(character.research?.creatures ?? []), creature] }),
  ),
  on(MagicItemUsed, (character: Character, { id, left }) =>
    left ? withItem(character, left) : without(character, id),
  ),
  on(ScrollShelved, (character: Character, { id, spell }) => ({
    ...without(character, id),
    scrolls: [...(character.scrolls ?? []), spell],
  })),
  on(CreationLost, (character: Character, { id }) => without(character, id)),
];
