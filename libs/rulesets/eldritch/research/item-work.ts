import { capitalized, field, nullable, Optional, Refusal, refuse, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character, isCaster, knows } from '../characters/character.js';
import { ranksIn } from '../characters/proficiencies.js';
import { fitTo } from '../conditions/fitness.js';
import { checkRoom, gainMagicItem } from '../crafts/holdings.js';
import { formOf } from '../spells/reverses.js';
import { isRitual, type Spell } from '../spells/spell.js';
import { bonusAsLevel, InWorkshop } from './aids.js';
import { MagicItemGained } from './creation-events.js';
import { hasFormula, hasSample, priceOfSpell, type Price } from './enchantments.js';
import { FormulaGained } from './events.js';
import {
  checkJudge,
  conclude,
  fitToResearch,
  Project,
  projectFor,
  ProjectResult,
  undertaking,
} from './project.js';
import { Formula, MagicItem, magicItemOf, type ItemForm, type Use } from './state.js';

const GATES = { consumable: 5, lasting: 9, supervisor: 9 };
const ALCHEMY = { assistant: 2, master: 3 };
/** The id of an item that is not yet on a sheet. */
const UNMADE = '';

export class ItemWork extends InWorkshop {
  @Optional(field.name, 'By default, one made from its form and enchantment') name?: string;
  @Optional(field.flag, 'Enchant the spell’s reverse') reversed?: boolean;
  @Optional(field.flag, 'Judge: a formula or a sample was found') formula?: boolean;
  @Optional(field.ref(Character), 'Judge: the caster whose assistant the maker is') supervisor?: string;
}

/** What one throw would put into an item. */
export interface Enchantment {
  readonly item: MagicItem;
  readonly formula: Formula;
  readonly price: Price;
  readonly spell?: Spell;
}

export const ItemPlan = Type.Object({ project: Project, item: MagicItem, formula: Formula });
export const ItemResult = Type.Object({
  ...ProjectResult.properties,
  item: nullable(MagicItem, { description: 'Null unless it succeeded' }),
});

function isLayAlchemist(maker: Character, form: ItemForm, ranks: number): boolean {
  return form === 'potion' && !isCaster(maker) && ranksIn(maker, 'alchemy') >= ranks;
}

export function fitToEnchant(
  { character, supervisor, formula }: ItemWork,
  form: ItemForm,
  world: Scene,
): Character | Refusal {
  const claim =
    supervisor !== undefined || formula
      ? checkJudge('name a supervisor or a found formula', world)
      : undefined;
  const maker = claim ?? fitTo('magic', character, world);
  if (maker instanceof Refusal) return maker;
  if (supervisor === undefined) {
    if (isLayAlchemist(maker, form, ALCHEMY.master)) return maker;
    return fitToResearch(
      character,
      form === 'scroll' || form === 'potion' ? GATES.consumable : GATES.lasting,
      world,
    );
  }
  const master = fitToResearch(supervisor, GATES.supervisor, world);
  if (master instanceof Refusal) return master;
  return isLayAlchemist(maker, form, ALCHEMY.assistant) ? maker : fitToResearch(character, 1, world);
}

export function blankItem(form: ItemForm, name: string): MagicItem {
  return { id: UNMADE, name, form, bonus: 0, powers: [] };
}

export function nameOf(form: ItemForm, suffix: string): string {
  const noun = form === 'miscellaneous' ? 'item' : form;
  return `${capitalized(noun)} ${suffix}`;
}

export function spellEnchantment(
  maker: Character,
  into: MagicItem | ItemForm,
  asked: { spell: string; reversed?: boolean; name?: string; use: Use; charges?: number },
  world: Scene,
): Enchantment | Refusal {
  const worked = formOf({ spell: asked.spell, reversed: asked.reversed }, world);
  if (worked instanceof Refusal) return worked;
  const { spell, reversed } = worked;
  if (isRitual(spell))
    return refuse('is-a-ritual', `${spell.name} is a ritual. Send PerformRitual with store.`);
  const { use, charges } = asked;
  const base = typeof into === 'string' ? blankItem(into, nameOf(into, `of ${spell.name}`)) : into;
  const level = Math.max(maker.level, isCaster(maker) ? 1 : GATES.consumable);
  const power = { spell: spell.id, reversed, level, use, ...(charges !== undefined && { charges }) };
  return {
    item: { ...base, name: asked.name ?? base.name, powers: [...base.powers, power] },
    formula: { form: base.form, spell: spell.id, use },
    price: priceOfSpell(spell.level, use, charges ?? 1, world.rules),
    spell,
  };
}

/** A master of Alchemy brews in half the time for half the cost, or for double if they work no magic. */
function alchemyOf(
  maker: Character,
  form: ItemForm,
  isAssistant: boolean,
  { rules }: Scene,
): { factor: number; bonuses: Record<string, number> } {
  if (form !== 'potion') return { factor: 1, bonuses: {} };
  const alchemy = ranksIn(maker, 'alchemy');
  if (isCaster(maker) || isAssistant)
    return { factor: isCaster(maker) && alchemy >= ALCHEMY.master ? 0.5 : 1, bonuses: { alchemy } };
  return { factor: 2, bonuses: { alchemy, alchemist: bonusAsLevel(maker, GATES.consumable, rules) } };
}

export function beginEnchanting(
  maker: Character,
  enchantment: Enchantment | Refusal,
  command: ItemWork,
  world: Scene,
) {
  if (enchantment instanceof Refusal) return enchantment;
  const { item, formula, price, spell } = enchantment;
  const isAssistant = command.supervisor !== undefined;
  const sources =
    command.supervisor === undefined ? [maker] : [maker, world.get(Character, command.supervisor)];
  const isGuided =
    command.formula === true || sources.some((each) => hasFormula(each, formula) || hasSample(each, formula));
  if (!isGuided && isAssistant)
    return refuse('no-formula', 'An assistant needs a formula or a sample, and neither has one.');
  if (!isGuided && spell && !knows(maker, spell)) {
    return refuse(
      'not-in-repertoire',
      `${maker.name} does not know ${spell.name}, and has no formula or sample of this item.`,
    );
  }
  const { factor, bonuses } = alchemyOf(maker, item.form, isAssistant, world);
  const share = isGuided ? factor / 2 : factor;
  const cost = Math.ceil(price.cost * share);
  const terms = {
    task: 'create-item',
    subject: item.name,
    cost,
    duration: Math.ceil(price.duration * share),
    difficulty: isGuided ? Math.floor(price.level / 2) : price.level,
    need: { facility: 'workshop', borrowed: command.workshop, level: formula.bonus ?? price.level },
    types: spell?.types,
    components: cost,
    takesDivinePower: true,
    bonuses,
    corruption: spell?.shade === 'black' ? 1 : 0,
  } as const;
  const noRoom = item.id === UNMADE ? checkRoom(maker) : undefined;
  return undertaking(noRoom ?? projectFor(maker, terms, command, world), { item, formula });
}

/** Null if the item that was being enchanted further has been taken meanwhile. */
function keepItem(maker: string, item: MagicItem, world: Scene): MagicItem | null {
  if (item.id === UNMADE) return gainMagicItem(maker, item, 'made', world);
  if (!magicItemOf(world.get(Character, maker), item.id)) return null;
  world.record(Character, maker, MagicItemGained({ item, cause: 'made' }));
  return item;
}

export function finishEnchanting(
  { project, item, formula }: Static<typeof ItemPlan>,
  world: Scene,
): Static<typeof ItemResult> {
  const { character } = project;
  const [result, made] = conclude(project, world, () => {
    const kept = keepItem(character, item, world);
    if (!hasFormula(world.get(Character, character), formula))
      world.record(Character, character, FormulaGained({ formula }));
    return kept;
  });
  return { ...result, item: made };
}
