import {
  because,
  counted,
  defineEvent,
  idOf,
  listed,
  Modifier,
  nullable,
  objectShowing,
  oneOf,
  signed,
  type Telling,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { spoken } from '../phrases.js';
import { recordedEffect } from '../spells/events.js';
import { garbled } from '../spells/garbling.js';
import { Spell } from '../spells/spell.js';
import { Throw } from '../throws.js';
import { ItemView } from './item-view.js';
import { Item, Lot, TALISMAN_TYPES } from './state.js';

export const GAINS = {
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

export const gain = oneOf(['made', 'found', 'given', 'taken', 'salvaged']);
const named = { item: Type.String(), name: Type.String() };
const reason = Type.Optional(Type.String());

function described({ name, nature, spell, bonus, types = [] }: ItemView, words: Telling): string {
  if (spell !== undefined) return `${name} (a trinket of ${words.name(Spell, spell)})`;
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
  {
    ...named,
    cause: oneOf([
      'used',
      'botch',
      'interruption',
      'purification',
      'salvaged',
      'given',
      'taken',
      'lost',
      'sold',
      'destroyed',
    ]),
    reason,
  },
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

export const TrinketUsed = defineEvent(
  'TrinketUsed',
  'The character worked a ceremony from a trinket, well or ill.',
  {
    ...named,
    spell: idOf(Spell),
    outcome: oneOf(['success', 'failure']),
    garbled,
    effectLevel: Type.Integer(),
    effect: recordedEffect,
  },
  {
    shownTo: { owner: ['item', 'name', 'spell', 'outcome', 'garbled', 'effectLevel', 'effect'] },
    tell: ({ name, spell, outcome, garbled, effectLevel }, words) =>
      outcome === 'success'
        ? `${words.subject} worked ${words.name(Spell, spell)} from ${name} at level ${effectLevel}.`
        : `${words.subject} ${garbled ? 'garbled' : 'was interrupted in working'} ${words.name(Spell, spell)} from ${name}.`,
    tally: ({ outcome }) => ({ trinketsUsed: { [outcome]: 1 } }),
  },
);

export const TrinketTaintChecked = defineEvent(
  'TrinketTaintChecked',
  'The character rolled against corruption, for storing black magic.',
  { spell: idOf(Spell), roll: Type.Integer(), corrupts: Type.Boolean() },
  {
    shownTo: { owner: ['spell', 'roll', 'corrupts'] },
    tell: ({ spell, roll, corrupts }, words) =>
      `${words.subject} rolled ${roll} against the taint of storing ${words.name(Spell, spell)}, and was ${corrupts ? 'not ' : ''}spared.`,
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

export const TalismanReport = Type.Object({
  outcome: oneOf(['success', 'failure']),
  ...Throw.properties,
  roll: Type.Integer(),
  bonus: Type.Integer(),
  types: Type.Array(oneOf(TALISMAN_TYPES)),
  duration: Type.Integer(),
  cost: Type.Integer({
    description: 'The gp to take from the purse, components that were not held included',
  }),
});

export const TalismanAttempted = defineEvent(
  'TalismanAttempted',
  'The character finished work on a talisman, well or ill.',
  TalismanReport.properties,
  {
    shownTo: {
      owner: ['outcome', 'target', 'modifiers', 'needed', 'roll', 'bonus', 'types', 'duration', 'cost'],
    },
    tell: ({ outcome, bonus, roll, needed, cost }, { subject }) =>
      `${subject} ${outcome === 'success' ? 'completed' : 'failed at'} a ${signed(bonus)} talisman for ${cost} gp, rolling ${roll} against ${needed}.`,
    tally: ({ outcome }) => ({ talismans: { [outcome]: 1 } }),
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
