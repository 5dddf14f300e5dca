import {
  DAY,
  defineTimedCommand,
  field,
  hinted,
  invalidField,
  judgeOnly,
  nullable,
  optional,
  rare,
  Refusal,
  refuse,
  rowWhere,
  withFields,
  type CommandSignature,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { casterLevel, Character, knows } from '../characters/character.js';
import { ranksIn } from '../characters/proficiencies.js';
import { MagicItemGained } from '../holdings/events.js';
import { checkRoom, gain, magicItemHeld } from '../holdings/holdings.js';
import { LASTING_FORMS, MagicItem, magicItemOf, USES, type ItemForm, type Use } from '../holdings/state.js';
import { formOf } from '../spells/reverses.js';
import { isRitual, Spell } from '../spells/spell.js';
import { bonusAsLevel, type Bonuses } from './aids.js';
import { HIGHEST_BONUS, ITEM_BONUS_COSTS, MAGIC_ITEM_COSTS } from './costs.js';
import {
  blankItem,
  checkMaker,
  checkSupervisor,
  hasGuide,
  itemTerms,
  ItemWork,
  nameOf,
  NO_FORMULA,
  noteFormula,
  UNMADE,
  type Price,
} from './item-work.js';
import { conclude, PROJECT, Project, projectFor, ProjectResult, undertaking } from './project.js';
import { isPastGrandMaster } from './skills.js';
import { Formula } from './state.js';

const LEVELS = { consumable: 5, lasting: 9 };
const ALCHEMY = { assistant: 2, master: 3 };
const MOST_POWERS = 5;
const MOST_CHARGES = 100;
const SWORD_GP = 10;
const GP_OF_WEAPON_PER_MONTH = 10;

class Enchanting extends withFields(ItemWork, {
  name: optional(field.name, 'By default, one made from its form and enchantment'),
  reversed: rare(optional(field.flag, 'Enchant the spell’s reverse')),
  formula: judgeOnly(rare(optional(field.flag, 'Judge: a formula or a sample was found')), false),
}) {}

/** What one throw would put into an item. */
interface Enchantment {
  readonly item: MagicItem;
  readonly formula: Formula;
  readonly price: Price;
  readonly spell?: Spell;
}

/** Charges never make an item quicker than one of a single use. */
function priceOfSpell(level: number, use: Use, charges: number, rules: WorldRules): Price {
  const { gp, weeks, days } = rowWhere(rules.table(MAGIC_ITEM_COSTS), (row) => row.use === use);
  const least = use === 'charged' ? priceOfSpell(level, 'once', 1, rules).duration : 0;
  const duration = Math.max(rules.seconds({ weeks, days }) * level * charges, least);
  return { cost: gp * level * charges, duration, difficulty: level };
}

/** `plain` is the weapon's cost in gp, or the armor's Armor Class. */
function priceOfBonus({ form, bonus: from }: MagicItem, to: number, plain: number, rules: WorldRules): Price {
  const table = rules.table(ITEM_BONUS_COSTS);
  const steps = table.filter(({ bonus }) => from < bonus && bonus <= to);
  const months = steps.map(({ bonus }) => {
    if (form === 'weapon') return plain / GP_OF_WEAPON_PER_MONTH;
    return bonus === 1 ? plain : 1;
  });
  const duration = months.reduce((sum, each) => sum + Math.round(each * rules.seconds({ months: 1 })), 0);
  return {
    cost: steps.reduce((sum, { gp }) => sum + gp, 0),
    duration: Math.max(duration, DAY),
    difficulty: rowWhere(table, ({ bonus }) => bonus === to).spellLevel,
  };
}

const isLasting = (form: ItemForm) => form !== 'scroll' && form !== 'potion';

/** One who is no caster by kind can still brew, by Alchemy. */
const isLay = ({ kind }: Character, form: ItemForm) => form === 'potion' && kind === 'none';

/** A grand master under the spell Crafting makes a lasting item as the least mage who could. */
function isArtisan({ character, supervisor }: Enchanting, world: RuleContext): boolean {
  const maker = world.get(Character, character);
  return supervisor === undefined && casterLevel(maker) < LEVELS.lasting && isPastGrandMaster(maker);
}

function levelOfMaker(command: Enchanting, form: ItemForm, world: RuleContext): number {
  const maker = world.get(Character, command.character);
  if (isLay(maker, form)) return LEVELS.consumable;
  return isLasting(form) && isArtisan(command, world) ? LEVELS.lasting : casterLevel(maker);
}

function spellEnchantment(
  into: MagicItem | ItemForm,
  command: Enchanting,
  { spell: id, use, charges }: { spell: string; use: Use; charges?: number },
  world: RuleContext,
): Enchantment | Refusal {
  const { character, name, reversed: asked } = command;
  const worked = formOf({ character, spell: id, reversed: asked }, world);
  if (worked instanceof Refusal) return worked;
  const { spell, reversed } = worked;
  if (isRitual(spell))
    return refuse('is-a-ritual', `${spell.name} is a ritual. Perform it, and store its effect.`).pointingTo(
      'PerformRitual',
    );
  const base = typeof into === 'string' ? blankItem(into, nameOf(into, `of ${spell.name}`)) : into;
  if (base.powers.length >= MOST_POWERS)
    return refuse('too-many-powers', `An item holds ${MOST_POWERS} spells at most. Make another.`);
  const level = levelOfMaker(command, base.form, world);
  const power = { spell: spell.id, reversed, level, use, ...(charges !== undefined && { charges }) };
  return {
    item: { ...base, name: name ?? base.name, powers: [...base.powers, power] },
    formula: { form: base.form, spell: spell.id, use },
    price: priceOfSpell(spell.level, use, charges ?? 1, world.rules),
    spell,
  };
}

/** A master of Alchemy brews in half the time for half the cost. One who only stands in for a mage takes double. */
function knackFor(
  command: Enchanting,
  form: ItemForm,
  world: RuleContext,
): { factor: number; bonuses: Bonuses } {
  const maker = world.get(Character, command.character);
  const asMage = bonusAsLevel(maker, levelOfMaker(command, form, world), world.rules);
  if (form !== 'potion')
    return { factor: isLasting(form) && isArtisan(command, world) ? 2 : 1, bonuses: { artisan: asMage } };
  const alchemy = ranksIn(maker, 'alchemy');
  if (!isLay(maker, form)) return { factor: alchemy >= ALCHEMY.master ? 0.5 : 1, bonuses: { alchemy } };
  if (command.supervisor !== undefined) return { factor: 1, bonuses: { alchemy } };
  return { factor: 2, bonuses: { alchemy, alchemist: asMage } };
}

function enchant(command: Enchanting, enchantment: Enchantment | Refusal, world: RuleContext) {
  if (enchantment instanceof Refusal) return enchantment;
  const { item, formula, price, spell } = enchantment;
  const maker = world.get(Character, command.character);
  const isAssistant = command.supervisor !== undefined;
  const isGuided = command.formula === true || hasGuide(command, formula, world);
  if (!isGuided && isAssistant) return NO_FORMULA;
  if (!isGuided && spell && !knows(maker, spell)) {
    return refuse(
      'not-in-repertoire',
      `${maker.name} does not know ${spell.name}, and has no formula or sample of this item.`,
    );
  }
  const { factor, bonuses } = knackFor(command, item.form, world);
  const terms = {
    ...itemTerms(price, isGuided, factor),
    subject: item.name,
    level: spell?.level ?? item.bonus,
    types: spell?.types,
    bonuses,
    corruption: spell?.shade === 'black' ? 1 : 0,
  };
  const project = (item.id === UNMADE ? checkRoom(maker) : undefined) ?? projectFor(command, terms, world);
  return undertaking(project, { item, formula });
}

/** Null if the item that was being enchanted further has been taken meanwhile. */
function keepItem(maker: string, item: MagicItem, world: RuleContext): MagicItem | null {
  if (item.id === UNMADE) return gain(maker, item, { cause: 'made' }, world);
  if (!magicItemOf(world.get(Character, maker), item.id)) return null;
  world.record(Character, maker, MagicItemGained({ item, cause: 'made' }));
  return item;
}

const Plan = Type.Object({ project: Project, item: MagicItem, formula: Formula });

const ENCHANTING = {
  ...PROJECT,
  plan: Plan,
  result: Type.Object({
    ...ProjectResult.properties,
    item: nullable(MagicItem, { description: 'Null unless it succeeded' }),
  }),
  resolve({ project, item, formula }: Static<typeof Plan>, world: RuleContext) {
    const [result, made] = conclude(project, world, () => {
      const kept = keepItem(project.character, item, world);
      noteFormula(project.character, formula, world);
      return kept;
    });
    return { ...result, item: made };
  },
};

class CreateConsumable extends withFields(Enchanting, { spell: field.refByName(Spell) }) {}

function consumable(
  named: Pick<CommandSignature, 'name' | 'summary' | 'presentation'>,
  form: 'scroll' | 'potion',
) {
  return defineTimedCommand({
    ...ENCHANTING,
    ...named,
    body: CreateConsumable,
    doing: 'making a magic item',
    begin(command, world) {
      const { character, supervisor, spell } = command;
      const maker = world.get(Character, character);
      const ranks = supervisor === undefined ? ALCHEMY.master : ALCHEMY.assistant;
      const isLayAlchemist = isLay(maker, form) && ranksIn(maker, 'alchemy') >= ranks;
      const refusal = isLayAlchemist
        ? checkSupervisor(supervisor, world)
        : checkMaker(command, LEVELS.consumable, world);
      return enchant(
        command,
        refusal ?? spellEnchantment(form, command, { spell, use: 'once' }, world),
        world,
      );
    },
  });
}

export const scribeScroll = consumable(
  {
    name: 'ScribeScroll',
    summary: 'Writes a spell on a scroll, by a research throw.',
    presentation: {
      title: 'Scribe a scroll',
      topic: 'Research',
      keywords: 'write craft make',
      headlines: [
        ['The scroll is written', 'good', { outcome: 'success' }],
        ['The work fails', 'warn'],
      ],
      leads: ['item', 'cost'],
    },
  },
  'scroll',
);
export const brewPotion = consumable(
  {
    name: 'BrewPotion',
    summary: 'Brews a spell into a potion, by a research throw.',
    presentation: {
      title: 'Brew a potion',
      topic: 'Research',
      keywords: 'alchemy craft make',
      headlines: [
        ['The potion is brewed', 'good', { outcome: 'success' }],
        ['The work fails', 'warn'],
      ],
      leads: ['item', 'cost'],
    },
  },
  'potion',
);

class CreateMagicItem extends withFields(Enchanting, {
  form: optional(field.word(LASTING_FORMS), 'Of a new item'),
  item: hinted(optional(field.id, 'In place of form: an item on the sheet, to enchant further'), {
    suggests: { from: 'character', list: 'magicItems', key: 'id', label: ['name', 'form'] },
  }),
  spell: optional(field.refByName(Spell)),
  use: optional(
    field.word(USES),
    'Of the spell; by default, charged if there are charges, and otherwise once',
  ),
  charges: optional(field.integer(1, MOST_CHARGES)),
  bonus: optional(field.integer(1, HIGHEST_BONUS, 'modifier'), 'In place of spell, for a weapon or armor'),
  weaponCost: rare(
    optional(
      field.integer(1, 1000, 'gp'),
      'Of the plain weapon in gp; by default 10, as for a sword or 20 arrows',
    ),
  ),
  armorClass: rare(optional(field.integer(1, 20), 'Of the plain armor')),
}) {}

function baseFor(
  { character, form, item }: CreateMagicItem,
  world: RuleContext,
): MagicItem | ItemForm | Refusal {
  if (item === undefined)
    return form ?? invalidField('form', 'is required, or else an item to enchant further');
  if (form !== undefined) return invalidField('form', 'must be left out when an item is named');
  const held = magicItemHeld(world.get(Character, character), item);
  if (held instanceof Refusal || isLasting(held.form)) return held;
  return invalidField('item', 'must be neither a scroll nor a potion');
}

function bonusEnchantment(
  base: MagicItem | ItemForm,
  bonus: number,
  command: CreateMagicItem,
  rules: WorldRules,
) {
  const item = typeof base === 'string' ? blankItem(base, nameOf(base, '+0')) : base;
  const { form } = item;
  if (form !== 'weapon' && form !== 'armor') return invalidField('bonus', 'is only for a weapon or armor');
  if (bonus <= item.bonus) return invalidField('bonus', `must be more than the item’s +${item.bonus}`);
  const plain = form === 'weapon' ? (command.weaponCost ?? SWORD_GP) : command.armorClass;
  if (plain === undefined && item.bonus === 0) return invalidField('armorClass', 'is required for armor');
  return {
    item: { ...item, name: command.name ?? item.name.replace(/\+\d$/, `+${bonus}`), bonus },
    formula: { form, bonus },
    price: priceOfBonus(item, bonus, plain ?? 1, rules),
  };
}

function enchantmentOf(command: CreateMagicItem, world: RuleContext): Enchantment | Refusal {
  const { spell, reversed, bonus, charges, use = charges === undefined ? 'once' : 'charged' } = command;
  const base = baseFor(command, world);
  if (base instanceof Refusal) return base;
  if (bonus !== undefined) {
    if (spell ?? command.use ?? charges ?? reversed)
      return invalidField('bonus', 'takes a throw of its own: add the spell afterwards, naming the item');
    return bonusEnchantment(base, bonus, command, world.rules);
  }
  if (spell === undefined) return invalidField('spell', 'is required, or else a bonus');
  if ((use === 'charged') !== (charges !== undefined))
    return invalidField('charges', 'must be given just when the use is charged');
  return spellEnchantment(base, command, { spell, use, charges }, world);
}

export const createMagicItem = defineTimedCommand({
  ...ENCHANTING,
  name: 'CreateMagicItem',
  summary: 'Puts one spell or bonus into a ring, staff, weapon or other lasting item, by a research throw.',
  presentation: {
    title: 'Make a magic item',
    topic: 'Research',
    keywords: 'create craft enchant ring staff wand weapon armor',
    headlines: [
      ['The item is enchanted', 'good', { outcome: 'success' }],
      ['The work fails', 'warn'],
    ],
    leads: ['item', 'cost'],
  },
  body: CreateMagicItem,
  doing: 'making a magic item',
  begin(command, world) {
    const refusal = isArtisan(command, world) ? undefined : checkMaker(command, LEVELS.lasting, world);
    return enchant(command, refusal ?? enchantmentOf(command, world), world);
  },
});
