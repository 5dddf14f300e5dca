import {
  defineCommand,
  field,
  hinted,
  invalidField,
  optional,
  quantity,
  Refusal,
  refuse,
  sameName,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { gold } from '../fields.js';
import { Character, inPlay } from '../sheet/character.js';
import { spellName } from '../spells/catalogue.js';
import { Spell } from '../spells/spell.js';
import { WISHES } from '../terms/words.js';
import { dailyUses, spellLikePrice } from './spell-like.js';
import { CurseRemoved, PowerSettled, REMEDIES } from './vessel-events.js';
import { heldItem, vesselInWords, vesselOf } from './vessel.js';

class OfVessel extends withFields({
  character: field.ref(Character),
  item: hinted(optional(field.name, 'By default, the character’s own self'), {
    suggests: { from: 'character', list: 'items', key: 'name' },
  }),
  theme: optional(field.name, 'Which, if there are several. By default, the oldest'),
}) {}

function locate(command: OfVessel, world: RuleContext) {
  const character = inPlay(command.character, world);
  if (character instanceof Refusal) return character;
  const held = command.item === undefined ? null : heldItem(character, command.item);
  if (held instanceof Refusal) return held;
  const item = held?.name ?? null;
  const isMeant = ({ theme }: { theme: string }) => sameName(theme, command.theme ?? theme);
  return {
    character,
    item,
    isMeant,
    vessel: vesselOf(character, item),
    called: vesselInWords(item, character.name),
  };
}

class SettlePower extends withFields(OfVessel, {
  description: optional(field.prose, 'What it does. Required unless it is a spell'),
  price: hinted(optional(gold, 'Its market price in gp. By default, the value rolled'), { unit: 'gp' }),
  spell: optional(spellName, 'For a spell-like ability of the character’s own, priced by the formula'),
  usesPerDay: optional(dailyUses, 'Of that spell. By default, 1'),
}) {}

export const settlePower = defineCommand({
  name: 'SettlePower',
  summary: 'Says what a newly bound power does. Its price may not pass the value that was rolled.',
  presentation: {
    title: 'Settle a power',
    topic: 'Binding',
    keywords: 'describe price enchantment',
    headlines: [['The power is settled', 'good']],
    leads: ['price', 'value'],
  },
  role: 'judge',
  body: SettlePower,
  result: Type.Object({ price: quantity('gp'), value: quantity('gp') }),
  decide(command, world) {
    const spell = command.spell === undefined ? undefined : world.get(Spell, command.spell);
    const { description = spell?.name, usesPerDay = 1 } = command;
    if (description === undefined) return invalidField('description', 'or spell is required');
    if (spell && (command.item !== undefined || command.price !== undefined)) {
      return invalidField(
        'spell',
        'is for the character’s own self, and has its own price: leave out item and price',
      );
    }
    if (!spell && command.usesPerDay !== undefined) return invalidField('usesPerDay', 'needs a spell');
    const found = locate(command, world);
    if (found instanceof Refusal) return found;
    const { character, item, vessel, called, isMeant } = found;
    const power = vessel.powers.findIndex((each) => each.description === null && isMeant(each));
    const value = vessel.powers[power]?.value;
    if (value === undefined)
      return refuse('nothing-to-settle', `${called} has no such power waiting to be settled.`);

    const spellLike = spell ? { spell: spell.id, spellLevel: spell.level, usesPerDay } : null;
    const price = spellLike ? spellLikePrice(spellLike, character.level) : (command.price ?? value);
    if (price > value) {
      return refuse(
        'too-costly',
        `That is worth ${price} gp, and the binding gave ${value} gp. Choose a lesser power.`,
      );
    }
    world.record(Character, character.id, PowerSettled({ item, power, description, price, spellLike }));
    return { price, value };
  },
});

class RemoveCurse extends withFields(OfVessel, {
  by: hinted(field.word(REMEDIES), { title: 'Lifted by' }),
}) {}

export const removeCurse = defineCommand({
  name: 'RemoveCurse',
  summary:
    'Lifts the curse of a failed binding. One on a character yields only to a limited wish, wish or miracle.',
  presentation: {
    title: 'Remove a curse',
    topic: 'Binding',
    keywords: 'lift wish miracle',
    use: 'seldom',
    headlines: [['The curse is lifted', 'good']],
    leads: ['cursesLeft'],
  },
  role: 'judge',
  body: RemoveCurse,
  result: Type.Object({ cursesLeft: Type.Integer() }),
  decide(command, world) {
    const found = locate(command, world);
    if (found instanceof Refusal) return found;
    const { character, item, vessel, called, isMeant } = found;
    const curse = vessel.curses.findIndex(isMeant);
    if (curse < 0) return refuse('not-cursed', `${called} bears no such curse.`);
    if (item === null && !WISHES.some((wish) => wish === command.by)) {
      return refuse(
        'curse-permanent',
        `Only a limited wish, wish or miracle lifts the curse on ${character.name}.`,
      );
    }
    world.record(Character, character.id, CurseRemoved({ item, curse, by: command.by }));
    return { cursesLeft: vessel.curses.length - 1 };
  },
});
