import { chance, nullable, oneOf, Warnings, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { changeCorruption } from '../corruption/corruption.js';
import { corruptionWarnings } from '../corruption/warnings.js';
import { bonusOfPlace } from '../research/aids.js';
import { researchChances, researchThrow, rollResearch } from '../research/research-throw.js';
import { shadeOf } from '../spells/shade.js';
import { isRitual, Spell } from '../spells/spell.js';
import { Throw } from '../throws.js';
import { TalismanAttempted, TalismanReport } from './events.js';
import { gainItem } from './holdings.js';
import { ItemView } from './item-view.js';
import { Skills } from './proficiencies.js';
import { TALISMAN_TYPES, type TalismanType } from './state.js';
import { consume, Supply } from './supply.js';
import { isOfType, spellTypesOf } from './talisman-types.js';

export const TalismanPlan = Type.Object({
  maker: Type.String(),
  name: Type.String(),
  tradition: Type.String(),
  bonus: Type.Integer(),
  types: Type.Array(oneOf(TALISMAN_TYPES)),
  baseCost: Type.Integer(),
  outlay: Type.Integer({ description: 'In gp, besides components' }),
  duration: Type.Integer(),
  bonuses: Type.Record(Type.String(), Type.Integer()),
  skills: Skills,
  supply: Supply,
});
type TalismanPlan = Static<typeof TalismanPlan>;

const baseCost = Type.Integer({ description: 'In gp' });

export const TalismanResult = Type.Object({
  ...TalismanReport.properties,
  baseCost,
  item: nullable(ItemView),
});

export const TalismanOdds = Type.Object({
  ...Throw.properties,
  success: chance('That it is made'),
  failure: chance('That the time and the components are wasted'),
  duration: Type.Integer(),
  baseCost,
  cost: TalismanReport.properties.cost,
  warnings: Warnings,
});

export function ceremoniesOfType({ repertoire }: Character, type: TalismanType, world: Scene): Spell[] {
  return repertoire
    .map(({ spell }) => world.get(Spell, spell))
    .filter((spell) => !isRitual(spell) && isOfType(spell, type));
}

/** For each type, the level of the highest black ceremony of it that the maker knows. */
function taintOf(maker: Character, types: readonly TalismanType[], world: Scene): number {
  const highestBlack = (type: TalismanType) =>
    Math.max(
      0,
      ...ceremoniesOfType(maker, type, world)
        .filter((spell) => shadeOf(spell, world.rules) === 'black')
        .map(({ level }) => level),
    );
  return types.reduce((points, type) => points + highestBlack(type), 0);
}

function throwFor({ maker: id, types, bonuses }: TalismanPlan, world: Scene): Throw {
  const maker = world.get(Character, id);
  const place = bonusOfPlace(maker, { types: types.flatMap(spellTypesOf) }, world);
  return researchThrow(maker, { place, ...bonuses }, world.rules);
}

export function talismanOdds(plan: TalismanPlan, world: Scene): Static<typeof TalismanOdds> {
  const { types, duration, baseCost, outlay, supply } = plan;
  const maker = world.get(Character, plan.maker);
  return {
    ...researchChances(throwFor(plan, world)),
    duration,
    baseCost,
    cost: outlay + supply.bought,
    warnings: corruptionWarnings(maker, taintOf(maker, types, world)),
  };
}

export function finishTalisman(plan: TalismanPlan, world: Scene): Static<typeof TalismanResult> {
  const { name, tradition, bonus, types, baseCost, outlay, duration, skills, supply } = plan;
  const maker = world.get(Character, plan.maker);
  const cost = outlay + consume(maker.id, supply, world);
  const report = { ...rollResearch(maker.id, throwFor(plan, world), world), bonus, types, duration, cost };
  world.record(Character, maker.id, TalismanAttempted(report));
  const talisman = { bonus, types };
  const item =
    report.outcome === 'success'
      ? gainItem(
          maker.id,
          { name, known: 'everything', tradition, baseCost, ...skills, talisman, inspections: [] },
          { cause: 'made' },
          world,
        )
      : null;
  changeCorruption(maker.id, taintOf(maker, types, world), { cause: 'item' }, world);
  return { ...report, baseCost, item };
}
