import {
  because,
  counted,
  defineEvent,
  idOf,
  keysOf,
  listed,
  Modifier,
  nullable,
  objectShowing,
  on,
  oneOf,
  signed,
  term,
  type Reducer,
  type SentenceContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { spoken } from '../phrases.js';
import { AnySpell } from '../words/magic.js';
import { ItemView } from './item-view.js';
import {
  Creature,
  Item,
  itemOf,
  Lot,
  lotOf,
  MagicItem,
  withHolding,
  withoutHolding,
  type Trinket,
} from './state.js';

const GAINS = {
  made: 'made',
  found: 'came by',
  given: 'was given',
  taken: 'took',
  salvaged: 'salvaged',
} as const;
export type Gain = keyof typeof GAINS;

const LOSSES = {
  used: 'was used up',
  botch: 'was destroyed by a botch',
  interruption: 'was destroyed by an interruption',
  purification: 'lost its magic for good',
  salvaged: 'was salvaged',
  given: 'was given away',
  taken: 'was taken',
  lost: 'was lost',
  sold: 'was sold',
  destroyed: 'was destroyed',
} as const;
export type Loss = keyof typeof LOSSES;

const gain = oneOf(keysOf(GAINS));
export const named = { item: term(), name: Type.String() };
const reason = Type.Optional(Type.String());

function described({ name, nature, spell, bonus, types = [] }: ItemView, words: SentenceContext): string {
  if (spell !== undefined) return `${name} (a trinket of ${words.name(AnySpell, spell)})`;
  if (bonus !== undefined) return `${name} (a ${signed(bonus)} talisman of ${listed(types.map(spoken))})`;
  return nature === undefined ? name : `${name} (a ${nature})`;
}

export const ItemGained = defineEvent(
  'ItemGained',
  'The character came to hold a trinket or a talisman.',
  { item: ItemView, cause: gain, reason, kept: Type.Optional(Item) },
  {
    shownTo: { owner: ['item', 'cause', 'dice'] },
    tell: ({ item, cause, reason }, words) =>
      `${words.subject} ${GAINS[cause]} ${described(item, words)}${because(reason)}.`,
  },
);

export const ItemLost = defineEvent(
  'ItemLost',
  'The character no longer holds an item, a lot of components or a creature.',
  { ...named, cause: oneOf(keysOf(LOSSES)), reason },
  {
    shownTo: { owner: ['item', 'name', 'cause', 'dice'] },
    tell: ({ name, cause, reason }, { subject }) =>
      `An item of ${subject}, ${name}, ${LOSSES[cause]}${because(reason)}.`,
  },
);

export const ItemEmptied = defineEvent(
  'ItemEmptied',
  'A rechargeable trinket lost its charge.',
  { ...named, cause: oneOf(['used', 'purification']) },
  {
    shownTo: { owner: ['item', 'name', 'cause'] },
    tell: ({ name }, { subject }) => `An item of ${subject}, ${name}, was emptied.`,
  },
);

export const TrinketRecharged = defineEvent(
  'TrinketRecharged',
  'A trinket is charged, and its holder’s own.',
  named,
  {
    shownTo: { owner: ['item', 'name'] },
    tell: ({ name }, { subject }) => `${subject} recharged ${name}.`,
  },
);

export const Inspection = objectShowing(['item', 'roll'], {
  item: ItemView,
  roll: Type.Integer(),
  // A clue that came to nothing would tell the inspector how the item was made.
  modifiers: Type.Array(Modifier),
});

export const ItemInspected = defineEvent(
  'ItemInspected',
  'The character tried to identify an item.',
  Inspection.properties,
  {
    shownTo: { owner: ['item', 'roll', 'dice'] },
    tell: ({ item, roll }, words) =>
      `${words.subject} inspected ${described(item, words)}, rolling ${roll}, and knew ${item.known === 'nature' || item.known === 'tradition' ? 'its ' : ''}${item.known}.`,
  },
);

export const ComponentsGained = defineEvent(
  'ComponentsGained',
  'The character came to hold special components.',
  { lot: Lot, cause: gain, reason },
  {
    shownTo: { owner: ['lot', 'cause', 'dice'] },
    tell: ({ lot, cause, reason }, { subject }) =>
      `${subject} ${GAINS[cause]} ${lot.name}, worth ${lot.value} gp${because(reason)}.`,
  },
);

export const ComponentsConsumed = defineEvent(
  'ComponentsConsumed',
  'Components went into a trinket or a talisman, or were wasted on one.',
  { ...named, value: Type.Integer(), left: Type.Integer() },
  {
    shownTo: { owner: ['item', 'name', 'value', 'left'] },
    tell: ({ name, value }, { subject }) => `${subject} used up ${value} gp of ${name}.`,
  },
);

export const ComponentsStored = defineEvent(
  'ComponentsStored',
  'Components were sealed in metamphora, where they keep.',
  named,
  {
    shownTo: { owner: ['item', 'name'] },
    tell: ({ name }, { subject }) => `${subject} sealed ${name} in metamphora.`,
  },
);

export const ComponentsAged = defineEvent(
  'ComponentsAged',
  'Components outside metamphora kept their value.',
  {
    ...named,
    days: Type.Integer(),
    roll: nullable(Type.Integer(), { description: 'Null if they were at the workbench' }),
    checkAt: Type.Integer(),
  },
  {
    shownTo: { owner: ['item', 'name', 'days', 'roll', 'checkAt'] },
    tell: ({ name, days, roll }, { subject }) =>
      `The ${name} of ${subject} kept ${roll === null ? 'at the workbench' : `for ${counted(days, 'day')}`}.`,
  },
);

export const ComponentsSpoiled = defineEvent(
  'ComponentsSpoiled',
  'Components outside metamphora lost all their value.',
  { ...named, value: Type.Integer(), days: Type.Integer(), roll: Type.Integer() },
  {
    shownTo: { owner: ['item', 'name', 'value', 'days', 'roll'] },
    tell: ({ name, value, days }, { subject }) =>
      `The ${name} of ${subject}, worth ${value} gp, spoiled after ${counted(days, 'day')}.`,
    tally: ({ value }) => ({ gpOfComponentsSpoiled: value }),
  },
);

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

export const GiversChosen = defineEvent(
  'GiversChosen',
  'The character said from whom it accepts gifts.',
  { givers: Type.Array(idOf(Character)) },
  {
    shownTo: { owner: ['givers'] },
    tell: ({ givers }, { subject }) =>
      `${subject} agreed to gifts from ${counted(givers.length, 'character')}.`,
  },
);

/** An item remembers only its latest inspectors. */
const MOST_INSPECTIONS = 10;

function withTrinket(holder: Character, id: string, change: Partial<Trinket>): Character {
  const item = itemOf(holder, id);
  return withHolding(holder, item?.trinket && { ...item, trinket: { ...item.trinket, ...change } });
}

function withLot(holder: Character, id: string, change: Partial<Lot>): Character {
  const lot = lotOf(holder, id);
  return withHolding(holder, lot && { ...lot, ...change });
}

export const holdingsReducers: Reducer<Character>[] = [
  on(ItemGained, (holder, { kept }) => withHolding(holder, kept)),
  on(ComponentsGained, (holder, { lot }) => withHolding(holder, lot)),
  on(MagicItemGained, (holder, { item }) => withHolding(holder, item)),
  on(CreatureGained, (holder, { creature }) => withHolding(holder, creature)),
  on(ItemLost, (holder, data) => withoutHolding(holder, data)),
  on(ItemEmptied, (holder, { item }) => withTrinket(holder, item, { charged: false })),
  on(TrinketRecharged, (holder, { item }) => withTrinket(holder, item, { charged: true, maker: holder.id })),
  on(ItemInspected, (holder, { item: { id, known } }) => {
    const item = itemOf(holder, id);
    const inspections = [...(item?.inspections ?? []), { character: holder.id, level: holder.level }];
    return withHolding(holder, item && { ...item, known, inspections: inspections.slice(-MOST_INSPECTIONS) });
  }),
  on(ComponentsConsumed, (holder, { item, left }) =>
    left > 0 ? withLot(holder, item, { value: left }) : withoutHolding(holder, { item }),
  ),
  on(ComponentsStored, (holder, { item }) => withLot(holder, item, { exposure: null })),
  on(ComponentsAged, (holder, { item, days, checkAt }) =>
    withLot(holder, item, { exposure: { days, checkAt } }),
  ),
  on(ComponentsSpoiled, (holder, data) => withoutHolding(holder, data)),
  on(GiversChosen, (holder, { givers }) => ({ ...holder, consentsApart: { gifts: givers } })),
];
