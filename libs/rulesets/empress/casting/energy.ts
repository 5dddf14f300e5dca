import { chance, hinted, Modifier, range, type RuleContext, type WorldRules } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { challengeFor, makeThrow, Throw, throwOdds } from '../effects/throws.js';
import { changeLoss, type LossCause } from '../health/losses.js';
import { Character, type Strain } from '../sheet/character.js';
import { energyDice, priceOf, priceRow, type PriceRow } from '../spells/price.js';
import type { Spell } from '../spells/spell.js';
import { EnergyDrawn } from './events.js';

export const EnergyCost = Type.Object({
  fatigue: Type.Integer({ description: 'Mental, for a mystic of that strain' }),
  damage: hinted(Type.Integer({ description: 'Mental, for a mystic of that strain' }), {
    title: 'Damage to the caster',
  }),
  madness: Type.Boolean(),
  energy: Type.Optional(Type.Integer({ description: 'The roll, which is also the DC of the save' })),
  save: Type.Optional(Throw),
});
export type EnergyCost = Static<typeof EnergyCost>;

export const NO_ENERGY: EnergyCost = { fatigue: 0, damage: 0, madness: false };

export function strainOf({ tradition, strain }: Character): Strain {
  return tradition === 'mystic' ? strain : 'physical';
}

/** The odd point of a failed save is fatigue. */
const damageIn = (energy: number) => Math.floor(energy / 2);

export function payEnergy(id: string, spell: Spell, world: RuleContext): EnergyCost {
  const magician = world.get(Character, id);
  const price = priceOf(spell, magician.level);
  const { count, sides } = priceRow(price, world.rules).energy;
  const energy = world.rollTotal(Character, id, 'energy', count, sides);
  world.record(Character, id, EnergyDrawn({ spell: spell.id, price, energy }));

  const save = makeThrow(id, 'save', { ability: 'spirit', dc: energy }, world);
  const damage = save.passed ? 0 : damageIn(energy);
  const mental = strainOf(magician) === 'mental';
  const madness = mental && !save.passed;
  const cause: LossCause = { cause: 'casting', spell: spell.id };
  changeLoss(id, mental ? 'mentalFatigue' : 'fatigue', energy - damage, cause, world);
  changeLoss(id, mental ? 'mentalDamage' : 'damage', damage, cause, world);
  if (madness) changeLoss(id, 'madness', 1, cause, world);
  return { fatigue: energy - damage, damage, madness, energy, save };
}

export const EnergyOdds = Type.Object({
  dice: Type.String(),
  most: Type.Integer({ description: 'The most that it can take' }),
  modifiers: Type.Array(Modifier, { description: 'To the Spirit save' }),
  saved: chance('The cost is fatigue alone', { tone: 'good' }),
  failed: chance('The save fails', { tone: 'bad' }),
  expectedFatigue: Type.Number(),
  expectedDamage: Type.Number(),
});
export type EnergyOdds = Static<typeof EnergyOdds>;

/** The chance of each total, by total. Adding a die at a time spares trying all 279,936 falls of 7d6. */
function chancesOf({ count, sides }: PriceRow['energy']): number[] {
  return range(1, count).reduce(
    (before) =>
      range(0, before.length + sides - 1).map((total) =>
        range(1, sides).reduce((sum, face) => sum + (before[total - face] ?? 0) / sides, 0),
      ),
    [1],
  );
}

export function energyOdds(magician: Character, spell: Spell, rules: WorldRules): EnergyOdds {
  const row = priceRow(priceOf(spell, magician.level), rules);
  const chances = chancesOf(row.energy);
  const mean = (of: (energy: number) => number) =>
    chances.reduce((sum, each, energy) => sum + each * of(energy), 0);
  const failing = (dc: number) => throwOdds(magician, { ability: 'spirit', dc }).failure;
  const failed = Math.min(1, mean(failing));
  const expectedDamage = mean((energy) => failing(energy) * damageIn(energy));
  return {
    dice: energyDice(row),
    most: chances.length - 1,
    modifiers: challengeFor(magician, { ability: 'spirit', dc: 0 }).modifiers,
    saved: 1 - failed,
    failed,
    expectedFatigue: mean((energy) => energy) - expectedDamage,
    expectedDamage,
  };
}
