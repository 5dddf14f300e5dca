import {
  defineTimedCommand,
  field,
  hinted,
  invalid,
  isJudge,
  nullable,
  oneOf,
  optional,
  quantity,
  rare,
  Refusal,
  refuse,
  required,
  term,
  withFields,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { checkCeremonialist, traditionIssues, usableImplements } from '../ceremony/traditions.js';
import { Character } from '../characters/character.js';
import { endOn } from '../conditions/afflict.js';
import { changeCorruption } from '../corruption/corruption.js';
import { checkRoom, gainMade, MOST_HELD, OBJECT_NAME, UNNAMED_OBJECT } from '../holdings/holdings.js';
import { ItemView } from '../holdings/item-view.js';
import { TALISMAN_TYPES, type Lot, type TalismanType } from '../holdings/state.js';
import { isOfType, spellTypesOf, talismanType } from '../holdings/talismans.js';
import { spoken } from '../phrases.js';
import { bonusOfPlace } from '../research/aids.js';
import { checkMaker, hasGuide, itemTerms, ItemWork, NO_FORMULA, noteFormula } from '../research/item-work.js';
import { bySource, costWarnings, oddsOfThrow, PROJECT, projectFor, ThrowOdds } from '../research/project.js';
import { researchThrow, rollResearch } from '../research/research-throw.js';
import { chooseSkills, Skills } from '../research/skills.js';
import type { Formula } from '../research/state.js';
import { shadeOf } from '../spells/shade.js';
import { isRitual, Spell } from '../spells/spell.js';
import type { Throw } from '../throws.js';
import { HIGHEST_BONUS, talismanPrice } from './costs.js';
import { TalismanAttempted, TalismanReport } from './events.js';
import { consume, LOTS, SUBSTITUTES, Supply, supplyFor } from './supply.js';

const LOWEST_LEVEL = 5;

class CreateTalisman extends withFields(ItemWork, {
  bonus: field.integer(1, HIGHEST_BONUS, 'modifier'),
  types: required(field.listOf(talismanType, TALISMAN_TYPES.length, 1), 'The types of ceremony that it aids'),
  name: optional(field.name, OBJECT_NAME),
  tradition: hinted(optional(field.openWord(), 'By default, the one with the best implements'), {
    suggests: { table: 'traditions' },
  }),
  components: hinted(optional(field.listOf(field.id, MOST_HELD), LOTS), {
    suggests: {
      from: 'character',
      list: 'specialComponents',
      key: 'id',
      label: ['name', 'spell', 'talismanType', 'value'],
    },
    rare: true,
  }),
  substitutes: rare(optional(field.flag, SUBSTITUTES)),
  formula: rare(optional(field.flag, 'Work from a formula or a sample. A player’s character must have it')),
}) {}

const Plan = Type.Object({
  maker: term(),
  name: Type.String(),
  tradition: term(),
  bonus: quantity('modifier'),
  types: Type.Array(oneOf(TALISMAN_TYPES)),
  baseCost: quantity('gp', { description: 'In gp' }),
  outlay: quantity('gp', { description: 'In gp, besides components' }),
  divinePower: TalismanReport.properties.divinePower,
  duration: quantity('span'),
  bonuses: Type.Record(Type.String(), Type.Integer()),
  sunlight: Type.Optional(Type.Boolean()),
  skills: Skills,
  supply: Supply,
});
type Plan = Static<typeof Plan>;

function ceremoniesOfType({ repertoire }: Character, type: TalismanType, world: RuleContext): Spell[] {
  return repertoire
    .map(({ spell }) => world.get(Spell, spell))
    .filter((spell) => !isRitual(spell) && isOfType(spell, type));
}

/** For each type, the level of the highest black ceremony of it that the maker knows. */
function taintOf({ maker, types }: Plan, world: RuleContext): number {
  const levels = (type: TalismanType) =>
    ceremoniesOfType(world.get(Character, maker), type, world).map((spell) =>
      shadeOf(spell, world.rules) === 'black' ? spell.level : 0,
    );
  return types.reduce((points, type) => points + Math.max(0, ...levels(type)), 0);
}

function traditionFor(maker: Character, asked: string | undefined, rules: WorldRules): string | Refusal {
  const issues = asked === undefined ? [] : traditionIssues(asked, 'tradition', rules);
  if (issues.length > 0) return invalid(issues);
  return (
    usableImplements(maker).find(({ tradition }) => tradition === (asked ?? tradition))?.tradition ??
    refuse(
      'implements-inadequate',
      `${maker.name} has no implements to make it with. The Judge can give them some.`,
    ).pointingTo('AcquireImplements')
  );
}

function checkKnowHow(maker: Character, command: CreateTalisman, wanted: Formula, world: RuleContext) {
  if (command.formula) {
    if (isJudge(world.caller) || hasGuide(command, wanted, world)) return undefined;
    return refuse(
      'no-sample',
      `${maker.name} has neither made nor identified a talisman just like it. Only the Judge can vouch for a formula.`,
    );
  }
  if (command.supervisor !== undefined) return hasGuide(command, wanted, world) ? undefined : NO_FORMULA;
  const unknown = command.types.find((type) => ceremoniesOfType(maker, type, world).length === 0);
  if (unknown === undefined) return undefined;
  return refuse(
    'not-in-repertoire',
    `${maker.name} knows no ceremony of ${spoken(unknown)}. Learn one, or work from a formula or a sample.`,
  );
}

function throwFor({ maker: id, types: aided, bonuses, sunlight }: Plan, world: RuleContext): Throw {
  const maker = world.get(Character, id);
  const types = aided.flatMap(spellTypesOf);
  const place = bonusOfPlace(maker, { types }, world);
  return researchThrow(maker, { place, ...bonuses }, world.rules, { types, sunlight });
}

export const createTalisman = defineTimedCommand({
  ...PROJECT,
  name: 'CreateTalisman',
  summary: 'Spends months on a talisman, which aids the throws of some types of ceremony.',
  presentation: {
    title: 'Make a talisman',
    topic: 'Items',
    keywords: 'create craft bonus',
    startsFrom: { character: { kind: 'ceremonialist' } },
    headlines: [
      ['The talisman is made', 'good', { outcome: 'success' }],
      ['The work fails', 'warn'],
    ],
    leads: ['item', 'cost'],
  },
  body: CreateTalisman,
  doing: 'making a talisman',
  plan: Plan,
  result: Type.Object({
    ...TalismanReport.properties,
    baseCost: Plan.properties.baseCost,
    item: nullable(ItemView),
  }),
  odds: {
    schema: Type.Object({
      ...ThrowOdds.properties,
      ...Type.Pick(Plan, ['duration', 'baseCost']).properties,
      cost: TalismanReport.properties.cost,
    }),
    of(plan, world) {
      const { maker, duration, baseCost, outlay, supply, divinePower } = plan;
      const warnings = costWarnings(maker, { corruption: taintOf(plan, world), divinePower }, world);
      return {
        ...oddsOfThrow(throwFor(plan, world), warnings),
        duration,
        baseCost,
        cost: outlay + supply.bought,
      };
    },
  },

  begin(command, world) {
    const { rules } = world;
    const {
      character,
      bonus,
      name = UNNAMED_OBJECT,
      formula = false,
      supervisor,
      sunlight = false,
    } = command;
    const maker = world.get(Character, character);
    const types = TALISMAN_TYPES.filter((type) => command.types.includes(type));
    const tradition =
      checkCeremonialist(maker) ??
      checkMaker(command, LOWEST_LEVEL, world) ??
      checkRoom(maker) ??
      traditionFor(maker, command.tradition, rules);
    if (tradition instanceof Refusal) return tradition;
    const skills =
      checkKnowHow(maker, command, { form: 'talisman', tradition, bonus, types }, world) ??
      chooseSkills(maker, command, rules);
    if (skills instanceof Refusal) return skills;

    const price = talismanPrice(bonus, types.length, rules);
    const terms = itemTerms(price, formula || supervisor !== undefined);
    // Its bonus stands for the level of spell by which a workshop is judged.
    const work = { ...terms, subject: name, level: bonus, types: types.flatMap(spellTypesOf), skills };
    const project = projectFor(command, { ...work, baseCost: price.cost }, world);
    if (project instanceof Refusal) return project;
    const { cost: outlay, components: value, divinePower, duration } = project.outlay;
    const suits = (lot: Lot) => types.some((type) => type === lot.talismanType);
    const supply = supplyFor(maker, { value, tradition, suits }, command, world);
    if (supply instanceof Refusal) return supply;
    const bonuses = {
      difficulty: 0 - project.difficulty,
      substitutes: supply.substitutes ? -bonus : 0,
      ...bySource(project.aids),
    };
    const made = { maker: character, name, tradition, bonus, types, baseCost: price.cost, skills };
    return {
      participants: [character],
      duration,
      plan: { ...made, outlay, ...(divinePower > 0 && { divinePower }), duration, bonuses, sunlight, supply },
    };
  },

  resolve(plan, world) {
    const { maker, name, tradition, bonus, types, baseCost, outlay, divinePower, duration, skills } = plan;
    const cost = outlay + consume(maker, plan.supply, world);
    const thrown = rollResearch(maker, throwFor(plan, world), world);
    const report = { ...thrown, bonus, types, duration, cost, ...(divinePower && { divinePower }) };
    world.record(Character, maker, TalismanAttempted(report));
    endOn(maker, 'crafted', world);
    const talisman = { bonus, types };
    const item =
      thrown.outcome === 'success'
        ? gainMade(maker, { name, tradition, baseCost, ...skills, talisman }, world)
        : null;
    if (item) noteFormula(maker, { form: 'talisman', tradition, ...talisman }, world);
    changeCorruption(maker, taintOf(plan, world), { cause: 'item' }, world);
    return { ...report, baseCost, item };
  },
});
