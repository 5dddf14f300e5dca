import {
  defineTimedCommand,
  Field,
  field,
  invalidField,
  Optional,
  Refusal,
  refuse,
  type Scene,
} from '@leyline/kernel';
import type { Character } from '../characters/character.js';
import { magicItemHeld } from '../crafts/holdings.js';
import { Spell } from '../spells/spell.js';
import { HIGHEST_BONUS } from './costs.js';
import { priceOfBonus } from './enchantments.js';
import {
  beginEnchanting,
  blankItem,
  finishEnchanting,
  fitToEnchant,
  ItemPlan,
  ItemResult,
  ItemWork,
  nameOf,
  spellEnchantment,
  type Enchantment,
} from './item-work.js';
import { projectOdds, RESEARCH_ROLLS } from './project.js';
import { LASTING_FORMS, MOST_POWERS, USES, type ItemForm, type MagicItem, type Use } from './state.js';

const MOST_CHARGES = 100;
const SWORD_GP = 10;

const enchanting = {
  role: 'player',
  rolls: RESEARCH_ROLLS,
  plan: ItemPlan,
  result: ItemResult,
  odds: projectOdds,
  resolve: finishEnchanting,
} as const;

class CreateConsumable extends ItemWork {
  @Field(field.refByName(Spell)) spell!: string;
}

function consumable(name: string, summary: string, form: 'scroll' | 'potion') {
  return defineTimedCommand({
    ...enchanting,
    name,
    summary,
    body: CreateConsumable,
    begin(command, world) {
      const maker = fitToEnchant(command, form, world);
      if (maker instanceof Refusal) return maker;
      const { spell, reversed, name } = command;
      return beginEnchanting(
        maker,
        spellEnchantment(maker, form, { spell, reversed, name, use: 'once' }, world),
        command,
        world,
      );
    },
  });
}

export const scribeScroll = consumable(
  'ScribeScroll',
  'Writes a spell on a scroll, by a research throw.',
  'scroll',
);
export const brewPotion = consumable(
  'BrewPotion',
  'Brews a spell into a potion, by a research throw.',
  'potion',
);

class CreateMagicItem extends ItemWork {
  @Optional(field.word(LASTING_FORMS), 'Of a new item') form?: ItemForm;
  @Optional(field.id, 'In place of form: an item on the sheet, to enchant further') item?: string;
  @Optional(field.refByName(Spell)) spell?: string;
  @Optional(field.word(USES), 'Of the spell; by default, charged if there are charges, and otherwise once')
  use?: Use;
  @Optional(field.whole(1, MOST_CHARGES)) charges?: number;
  @Optional(field.whole(1, HIGHEST_BONUS), 'In place of spell, for a weapon or armor') bonus?: number;
  @Optional(field.whole(1, 1000), 'Of the plain weapon in gp; by default 10, as for a sword or 20 arrows')
  weaponCost?: number;
  @Optional(field.whole(1, 20), 'Of the plain armor') armorClass?: number;
}

function baseFor(maker: Character, { form, item }: CreateMagicItem): MagicItem | ItemForm | Refusal {
  if (item === undefined)
    return form ?? invalidField('form', 'is required, or else an item to enchant further');
  if (form !== undefined) return invalidField('form', 'must be left out when an item is named');
  const held = magicItemHeld(maker, item);
  if (held instanceof Refusal) return held;
  return held.form === 'scroll' || held.form === 'potion'
    ? invalidField('item', 'must be neither a scroll nor a potion')
    : held;
}

function bonusEnchantment(
  base: MagicItem | ItemForm,
  bonus: number,
  command: CreateMagicItem,
  world: Scene,
): Enchantment | Refusal {
  const item = typeof base === 'string' ? blankItem(base, nameOf(base, '+0')) : base;
  const { form } = item;
  if (form !== 'weapon' && form !== 'armor') return invalidField('bonus', 'is only for a weapon or armor');
  if (bonus <= item.bonus) return invalidField('bonus', `must be more than the item’s +${item.bonus}`);
  const plain = form === 'weapon' ? (command.weaponCost ?? SWORD_GP) : command.armorClass;
  if (plain === undefined && item.bonus === 0) return invalidField('armorClass', 'is required for armor');
  return {
    item: { ...item, name: command.name ?? item.name.replace(/\+\d$/, `+${bonus}`), bonus },
    formula: { form, bonus },
    price: priceOfBonus(item, bonus, plain ?? 1, world.rules),
  };
}

function enchantmentOf(
  maker: Character,
  base: MagicItem | ItemForm,
  command: CreateMagicItem,
  world: Scene,
): Enchantment | Refusal {
  const { spell, reversed, name, bonus, charges, use = charges === undefined ? 'once' : 'charged' } = command;
  if (bonus !== undefined) {
    if (spell ?? command.use ?? charges ?? reversed)
      return invalidField('bonus', 'takes a throw of its own: add the spell afterwards, naming the item');
    return bonusEnchantment(base, bonus, command, world);
  }
  if (spell === undefined) return invalidField('spell', 'is required, or else a bonus');
  if ((use === 'charged') !== (charges !== undefined))
    return invalidField('charges', 'must be given just when the use is charged');
  if (typeof base !== 'string' && base.powers.length >= MOST_POWERS) {
    return refuse('too-many-powers', `An item holds ${MOST_POWERS} spells at most. Make another.`);
  }
  return spellEnchantment(maker, base, { spell, reversed, name, use, charges }, world);
}

export const createMagicItem = defineTimedCommand({
  ...enchanting,
  name: 'CreateMagicItem',
  summary: 'Puts one spell or bonus into a ring, staff, weapon or other lasting item, by a research throw.',
  body: CreateMagicItem,
  begin(command, world) {
    const maker = fitToEnchant(command, 'miscellaneous', world);
    if (maker instanceof Refusal) return maker;
    const base = baseFor(maker, command);
    if (base instanceof Refusal) return base;
    return beginEnchanting(maker, enchantmentOf(maker, base, command, world), command, world);
  },
});
