import { isJudge, quantity, quote, Refusal, refuse, term, type RuleContext } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { ComponentsConsumed } from '../holdings/events.js';
import { notHeld } from '../holdings/holdings.js';
import { heldBy, isLot, lotOf, type Lot } from '../holdings/state.js';

export const LOTS = 'The lots to draw on, in order; by default, those that suit, the unsealed first';
export const SUBSTITUTES = 'Use miscellaneous components, at a penalty, and buy any that are lacking';

/** The special components set aside for a piece of work. */
export const Supply = Type.Object({
  drawn: Type.Array(Type.Object({ item: term(), value: Type.Integer() })),
  bought: quantity('gp', { description: 'The gp of components that were not held' }),
  substitutes: Type.Boolean(),
});
export type Supply = Static<typeof Supply>;

interface Need {
  readonly value: number;
  readonly tradition: string;
  suits(lot: Lot): boolean;
}

interface Choice {
  readonly components?: readonly string[];
  readonly substitutes?: boolean;
}

function suits(lot: Lot, need: Need): boolean {
  return need.suits(lot) && (lot.tradition ?? need.tradition) === need.tradition;
}

function lotsFor(maker: Character, need: Need, { components, substitutes }: Choice): Lot[] | Refusal {
  if (!components) {
    const isMiscellaneous = ({ spell, talismanType }: Lot) =>
      spell === undefined && talismanType === undefined;
    return heldBy(maker, isLot)
      .filter((lot) => (substitutes ? isMiscellaneous(lot) : suits(lot, need)))
      .sort((a, b) => Number(a.exposure === null) - Number(b.exposure === null));
  }
  const lots: Lot[] = [];
  for (const id of new Set(components)) {
    const lot = lotOf(maker, id);
    if (!lot) return notHeld(maker, 'lot of components');
    if (lot.salvaged && !suits(lot, need)) {
      return refuse(
        'components-unsuitable',
        `${quote(lot.name)} serves only for a trinket of its own ceremony. Name other lots.`,
      );
    }
    lots.push(lot);
  }
  return lots;
}

/** Anyone can buy substitutes. That the right components are to be had is the Judge's to say. */
export function supplyFor(
  maker: Character,
  need: Need,
  choice: Choice,
  world: RuleContext,
): Supply | Refusal {
  const lots = lotsFor(maker, need, choice);
  if (lots instanceof Refusal) return lots;
  const supply: Supply = { drawn: [], bought: need.value, substitutes: false };
  for (const lot of lots) {
    const value = Math.min(lot.value, supply.bought);
    if (value === 0) break;
    supply.drawn.push({ item: lot.id, value });
    supply.bought -= value;
    supply.substitutes ||= !suits(lot, need);
  }
  if (supply.bought === 0) return supply;
  if (choice.substitutes) return { ...supply, substitutes: true };
  if (isJudge(world.caller)) return supply;
  return refuse(
    'components-lacking',
    `The work takes ${need.value} gp of special components, and ${maker.name} is ${supply.bought} gp short. Buy substitutes, or the Judge can supply some.`,
  ).pointingTo('AcquireComponents');
}

/** Uses up the supply, and returns the gp to pay. What was lost while the work went on has to be bought again. */
export function consume(maker: string, { drawn, bought }: Supply, world: RuleContext): number {
  let cost = bought;
  for (const { item, value } of drawn) {
    const lot = lotOf(world.get(Character, maker), item);
    if (lot)
      world.record(
        Character,
        maker,
        ComponentsConsumed({ item, name: lot.name, value, left: lot.value - value }),
      );
    else cost += value;
  }
  return cost;
}
