import {
  defineCommand,
  field,
  hinted,
  invalidField,
  optional,
  quote,
  rare,
  Refusal,
  refuse,
  required,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { checkConsent } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { gold } from '../fields.js';
import { Character, inPlay } from '../sheet/character.js';
import { EMPTY_VESSEL, type Item, type Power } from '../sheet/vessels.js';
import { ItemGained, ItemRelinquished } from './vessel-events.js';
import { checkNotInAct, checkRoomForItem, findItem, heldItem } from './vessel.js';

const Named = Type.Object({ item: Type.String() });

function checkCanCarry(character: Character, item: string): Refusal | undefined {
  if (!findItem(character, item)) return checkRoomForItem(character);
  return refuse(
    'already-exists',
    `${character.name} has a ${quote(item)} already, and cannot carry two of one name.`,
  );
}

class GrantMagicItem extends withFields({
  character: field.ref(Character),
  item: hinted(field.name, { suggests: { from: 'character', list: 'items', key: 'name' } }),
  theme: required(field.name, 'Of its power'),
  value: hinted(required(gold, 'Its market price in gp'), { unit: 'gp' }),
  description: optional(field.prose, 'What it does. By default, the theme'),
  requiresFeat: rare(optional(field.openWord(), 'The feat that it takes to use it')),
}) {}

export const grantMagicItem = defineCommand({
  name: 'GrantMagicItem',
  summary: 'Gives a character a magic item that was found or bought, so that a binding act can enhance it.',
  presentation: {
    title: 'Grant a magic item',
    topic: 'Items',
    keywords: 'give loot treasure found bought',
    headlines: [['The item is granted', 'plain']],
    leads: ['item'],
  },
  role: 'judge',
  body: GrantMagicItem,
  result: Named,
  decide({ character: id, item: name, theme, value, description = theme, requiresFeat = null }, world) {
    const character = inPlay(id, world);
    if (character instanceof Refusal) return character;
    const power: Power = { theme, value, drawback: 'none', flaw: null, description, spellLike: null };
    const refusal = checkCanCarry(character, name);
    if (refusal) return refusal;
    const item = { name, requiresFeat, ...EMPTY_VESSEL, powers: [power] };
    world.record(Character, id, ItemGained({ item, from: null }));
    return { item: name };
  },
});

class DiscardItem extends withFields({
  character: field.actor,
  item: hinted(field.name, { suggests: { from: 'character', list: 'items', key: 'name' } }),
}) {}

function relinquish(command: DiscardItem, to: string | null, world: RuleContext): Item | Refusal {
  const character = world.get(Character, command.character);
  const item = heldItem(character, command.item);
  if (item instanceof Refusal) return item;
  const refusal = checkNotInAct(character, item.name);
  if (!refusal) world.record(Character, character.id, ItemRelinquished({ item: item.name, to }));
  return refusal ?? item;
}

export const discardItem = defineCommand({
  name: 'DiscardItem',
  summary: 'Takes an item that was sold, lost or thrown away off the sheet.',
  presentation: {
    title: 'Discard an item',
    topic: 'Items',
    keywords: 'sell lose drop',
    use: 'seldom',
    grave: true,
    startsFrom: { character: { items: true } },
    headlines: [['The item is gone', 'plain']],
    leads: ['item'],
  },
  role: 'player',
  body: DiscardItem,
  result: Named,
  decide(command, world) {
    const item = relinquish(command, null, world);
    return item instanceof Refusal ? item : { item: item.name };
  },
});

class GiveItem extends withFields(DiscardItem, { to: hinted(field.ref(Character), { title: 'To whom' }) }) {}

export const giveItem = defineCommand({
  name: 'GiveItem',
  summary: 'Hands an item, with its preparation, powers and curses, to a willing character.',
  presentation: {
    title: 'Give an item',
    topic: 'Items',
    keywords: 'hand trade',
    startsFrom: { character: { items: true } },
    headlines: [['The item changes hands', 'plain']],
    leads: ['item'],
  },
  role: 'player',
  body: GiveItem,
  result: Named,
  decide(command, world) {
    const { character: from, to } = command;
    if (to === from) return invalidField('to', 'must be another character');
    const item = relinquish(command, to, world);
    if (item instanceof Refusal) return item;
    const hindrance = () => checkCanCarry(world.get(Character, to), item.name);
    const refusal = checkConsent(to, world.get(Character, from), world, { task: 'take it', hindrance });
    if (refusal) return refusal;
    world.record(Character, to, ItemGained({ item, from }));
    return { item: item.name };
  },
});
