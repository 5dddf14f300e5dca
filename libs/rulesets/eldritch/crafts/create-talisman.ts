import {
  defineTimedCommand,
  Field,
  field,
  invalid,
  isJudge,
  Optional,
  Refusal,
  refuse,
  type Scene,
} from '@leyline/kernel';
import { checkCeremonialist, traditionIssues, usableImplements } from '../ceremony/traditions.js';
import type { Character } from '../characters/character.js';
import { fitTo } from '../conditions/fitness.js';
import { sunlightPenalty } from '../conditions/summed-penalties.js';
import { CORRUPTION_ROLLS } from '../corruption/rolls.js';
import { spoken } from '../phrases.js';
import { bonusAsLevel, BORROWED, levelsFromLore } from '../research/aids.js';
import { facilityFor } from '../research/facilities.js';
import { SUNLIGHT } from '../spells/aim.js';
import { THROW_DIE } from '../throws.js';
import { HIGHEST_BONUS, MOST_GP, talismanCost } from './costs.js';
import { checkRoom, MOST_HELD, OBJECT_NAME, UNNAMED_OBJECT } from './holdings.js';
import { chooseSkills, CRAFTING, KNOWLEDGE_USED, skillBonuses } from './proficiencies.js';
import { craftsOf, TALISMAN_TYPES, type Lot, type TalismanType } from './state.js';
import { LOTS, SUBSTITUTES, supplyFor } from './supply.js';
import { talismanType } from './talisman-types.js';
import {
  ceremoniesOfType,
  finishTalisman,
  TalismanOdds,
  talismanOdds,
  TalismanPlan,
  TalismanResult,
} from './talisman-work.js';

const LOWEST_LEVEL = 5;
const GP_FOR_A_POINT = 10_000;

class CreateTalisman {
  @Field(field.actor) character!: string;
  @Field(field.whole(1, HIGHEST_BONUS)) bonus!: number;
  @Field(field.listOf(talismanType, TALISMAN_TYPES.length, 1), 'The types of ceremony that it aids')
  types!: TalismanType[];
  @Optional(field.name, OBJECT_NAME) name?: string;
  @Optional(field.openWord(), 'By default, the one with the best implements') tradition?: string;
  @Optional(field.openWord(), CRAFTING) crafting?: string;
  @Optional(field.openWord(), KNOWLEDGE_USED) knowledge?: string;
  @Optional(field.listOf(field.id, MOST_HELD), LOTS) components?: string[];
  @Optional(field.flag, SUBSTITUTES) substitutes?: boolean;
  @Optional(field.flag, 'Work from a formula or a sample. A player’s character must hold the sample')
  formula?: boolean;
  @Optional(field.whole(0, MOST_GP), 'In gp: +1 for each 10,000, up to the base cost')
  preciousMaterials?: number;
  @Optional(field.whole(0, MOST_GP), BORROWED) workshop?: number;
  @Optional(field.flag, SUNLIGHT) sunlight?: boolean;
}

function checkLevel({ name, level }: Character): Refusal | undefined {
  if (level >= LOWEST_LEVEL) return undefined;
  return refuse(
    'level-too-low',
    `Talismans are made from level ${LOWEST_LEVEL}, and ${name} is of level ${level}.`,
  );
}

function holdsSample(maker: Character, bonus: number, types: TalismanType[], tradition: string): boolean {
  return craftsOf(maker).items.some(
    (item) =>
      item.known === 'everything' &&
      item.tradition === tradition &&
      item.talisman?.bonus === bonus &&
      item.talisman.types.join() === types.join(),
  );
}

function checkKnowHow(
  maker: Character,
  command: CreateTalisman,
  types: TalismanType[],
  tradition: string,
  world: Scene,
): Refusal | undefined {
  if (command.formula) {
    if (isJudge(world.caller) || holdsSample(maker, command.bonus, types, tradition)) return undefined;
    return refuse(
      'no-sample',
      `${maker.name} holds no identified talisman just like it. Only the Judge can vouch for a formula.`,
    );
  }
  const unknown = types.find((type) => ceremoniesOfType(maker, type, world).length === 0);
  if (unknown === undefined) return undefined;
  return refuse(
    'not-in-repertoire',
    `${maker.name} knows no ceremony of ${spoken(unknown)}. Learn one, or work from a formula or a sample.`,
  );
}

function traditionFor(maker: Character, asked: string | undefined): string | Refusal {
  return (
    usableImplements(maker).find(({ tradition }) => tradition === (asked ?? tradition))?.tradition ??
    refuse(
      'implements-inadequate',
      `${maker.name} has no implements to make it with. The Judge can send AcquireImplements.`,
    )
  );
}

function loreBonus(maker: Character, types: TalismanType[], world: Scene): Record<string, number> {
  const lore = levelsFromLore(maker, false, types.includes('death-and-necromancy'));
  return lore ? { [lore.source]: bonusAsLevel(maker, maker.level + lore.levels, world.rules) } : {};
}

export const createTalisman = defineTimedCommand({
  name: 'CreateTalisman',
  summary: 'Spends months on a talisman, which aids the throws of some types of ceremony.',
  role: 'player',
  body: CreateTalisman,
  rolls: { research: THROW_DIE, ...CORRUPTION_ROLLS },
  plan: TalismanPlan,
  result: TalismanResult,
  odds: { schema: TalismanOdds, of: talismanOdds },

  begin(command, world) {
    const { rules } = world;
    const { bonus, name = UNNAMED_OBJECT, formula, preciousMaterials = 0, sunlight = false } = command;
    const types = TALISMAN_TYPES.filter((type) => command.types.includes(type));
    const issues =
      command.tradition === undefined ? [] : traditionIssues(command.tradition, 'tradition', rules);
    if (issues.length > 0) return invalid(issues);
    const maker = fitTo('magic', command.character, world);
    if (maker instanceof Refusal) return maker;
    const tradition =
      checkCeremonialist(maker) ??
      checkLevel(maker) ??
      checkRoom(maker) ??
      traditionFor(maker, command.tradition);
    if (tradition instanceof Refusal) return tradition;
    const skills =
      checkKnowHow(maker, command, types, tradition, world) ?? chooseSkills(maker, command, rules);
    if (skills instanceof Refusal) return skills;

    const share = formula ? 1 / 2 : 1;
    const { baseCost, duration: fullTime } = talismanCost(bonus, types.length, rules);
    const [value, duration] = [Math.ceil(baseCost * share), Math.ceil(fullTime * share)];
    const suits = (lot: Lot) => types.some((type) => type === lot.talismanType);
    const supply = supplyFor(maker, { value, tradition, suits }, command, world);
    if (supply instanceof Refusal) return supply;
    // A talisman's bonus stands for the level of spell by which a workshop is judged.
    const workshop = facilityFor(
      maker,
      { facility: 'workshop', borrowed: command.workshop, level: bonus },
      rules,
    );
    if (workshop instanceof Refusal) return workshop;
    const bonuses = {
      difficulty: 0 - Math.floor(bonus * types.length * share),
      ...skillBonuses(maker, skills),
      substitutes: supply.substitutes ? -bonus : 0,
      'precious-materials': Math.floor(Math.min(preciousMaterials, baseCost) / GP_FOR_A_POINT),
      workshop: workshop.bonus,
      ...loreBonus(maker, types, world),
      sunlight: sunlightPenalty(maker, sunlight, rules),
    };
    const outlay = value + preciousMaterials;
    const plan = {
      maker: maker.id,
      name,
      tradition,
      bonus,
      types,
      baseCost,
      outlay,
      duration,
      bonuses,
      skills,
      supply,
    };
    return { participants: [maker.id], duration, plan };
  },

  resolve: finishTalisman,
});
