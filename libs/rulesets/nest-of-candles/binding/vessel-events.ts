import { counted, defineEvent, idOf, inWords, nullable, on, oneOf, ownValue } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import { used } from '../sheet/today.js';
import { Item, SpellLike, Vessel, VesselName } from '../sheet/vessels.js';
import { Spell } from '../spells/spell.js';
import { TARGETS } from '../spells/targets.js';
import { WISHES } from '../terms/words.js';
import { vesselInWords, withoutItem, withVessel } from './vessel.js';

export const ItemGained = defineEvent(
  'ItemGained',
  'The character now carries an item.',
  { item: Item, from: nullable(idOf(Character)) },
  {
    shownTo: { owner: ['item', 'from', 'dice'] },
    tell: ({ item, from }, words) =>
      `${words.subject} gained the ${item.name}${from === null ? '' : ` from ${words.name(Character, from)}`}.`,
  },
);

export const ItemRelinquished = defineEvent(
  'ItemRelinquished',
  'The character gave an item away, or discarded it.',
  { item: Type.String(), to: nullable(idOf(Character)) },
  {
    shownTo: { owner: ['item', 'to'] },
    tell: ({ item, to }, words) =>
      `${words.subject} ${to === null ? 'discarded' : `gave ${words.name(Character, to)}`} the ${item}.`,
  },
);

export const VesselPrepared = defineEvent(
  'VesselPrepared',
  'Money went into readying an item, or the character, for a binding act.',
  {
    item: VesselName,
    added: Type.Integer({ description: 'In gp' }),
    ...Type.Pick(Vessel, ['spent', 'purpose', 'material']).properties,
  },
  {
    shownTo: { owner: ['item', 'added', 'spent', 'purpose', 'material'] },
    tell: ({ item, added, spent, purpose }, { subject }) =>
      `${vesselInWords(item, subject)} was prepared${purpose === null ? '' : ` for ${purpose}`} with ${added} gp, ${spent} gp in all.`,
  },
);

export const PowerSettled = defineEvent(
  'PowerSettled',
  'The Judge and the player agreed what a bound power does.',
  {
    item: VesselName,
    power: Type.Integer({ description: 'Its place among the vessel’s powers, from 0' }),
    description: Type.String(),
    price: Type.Integer({ description: 'Its market price in gp' }),
    spellLike: nullable(SpellLike),
  },
  {
    shownTo: { owner: ['item', 'power', 'description', 'price', 'spellLike'] },
    tell: ({ item, description, price }, { subject }) =>
      `The power in ${vesselInWords(item, subject)} was settled at ${price} gp (${description}).`,
  },
);

export const REMEDIES = [...WISHES, 'remove-curse', 'other'] as const;

export const CurseRemoved = defineEvent(
  'CurseRemoved',
  'The curse of a failed binding was lifted.',
  {
    item: VesselName,
    curse: Type.Integer({ description: 'Its place among the vessel’s curses, from 0' }),
    by: oneOf(REMEDIES),
  },
  {
    shownTo: { owner: ['item', 'curse', 'by'] },
    tell: ({ item, by }, { subject }) =>
      `A curse on ${vesselInWords(item, subject)} was lifted (${inWords(by)}).`,
  },
);

export const SpellLikeAbilityUsed = defineEvent(
  'SpellLikeAbilityUsed',
  'The character used an imbued spell.',
  { spell: idOf(Spell), casterLevel: Type.Integer(), usesLeft: Type.Integer(), ...TARGETS },
  {
    shownTo: { owner: ['spell', 'casterLevel', 'usesLeft', 'targets'] },
    tell: ({ spell, casterLevel, usesLeft }, words) =>
      `${words.subject} used ${words.name(Spell, spell)} at caster level ${casterLevel}, with ${counted(usesLeft, 'use')} left today.`,
  },
);

export const vesselReducers = [
  on(ItemGained, (character: Character, { item }) => ({ ...character, items: [...character.items, item] })),
  on(ItemRelinquished, (character: Character, { item }) => withoutItem(character, item)),
  on(VesselPrepared, (character: Character, { item, spent, purpose, material }) =>
    withVessel(character, item, () => ({ spent, purpose, material })),
  ),
  on(PowerSettled, (character: Character, { item, power, description, price, spellLike }) =>
    withVessel(character, item, ({ powers }) => ({
      powers: powers.map((each, index) =>
        index === power ? { ...each, description, price, spellLike } : each,
      ),
    })),
  ),
  on(CurseRemoved, (character: Character, { item, curse }) =>
    withVessel(character, item, ({ curses }) => ({ curses: curses.toSpliced(curse, 1) })),
  ),
  on(SpellLikeAbilityUsed, (character: Character, { spell }, time) => {
    const { today } = character;
    const spellLike = { ...today.spellLike, [spell]: (ownValue(today.spellLike, spell) ?? 0) + 1 };
    return { ...character, today: used(today, time, { spellLike }) };
  }),
];
