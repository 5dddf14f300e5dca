import { on } from '@leyline/kernel';
import type { Character } from '../characters/character.js';
import {
  ComponentsAged,
  ComponentsConsumed,
  ComponentsGained,
  ComponentsSpoiled,
  ComponentsStored,
  GiversChosen,
  ItemEmptied,
  ItemGained,
  ItemInspected,
  ItemLost,
  TalismanAttempted,
  TrinketRecharged,
  TrinketTaintChecked,
  TrinketUsed,
} from './events.js';
import { withCrafts, withoutHolding, type Item, type Lot, type Trinket } from './state.js';

/** An item remembers only its latest inspectors. */
const MOST_INSPECTIONS = 10;

function withItem(holder: Character, id: string, change: (item: Item) => Item): Character {
  return withCrafts(holder, ({ items }) => ({
    items: items.map((item) => (item.id === id ? change(item) : item)),
  }));
}

function withTrinket(holder: Character, id: string, change: Partial<Trinket>): Character {
  return withItem(holder, id, (item) =>
    item.trinket ? { ...item, trinket: { ...item.trinket, ...change } } : item,
  );
}

function withLot(holder: Character, id: string, change: Partial<Lot>): Character {
  return withCrafts(holder, ({ lots }) => ({
    lots: lots.map((lot) => (lot.id === id ? { ...lot, ...change } : lot)),
  }));
}

export const craftsReducers = [
  on(ItemGained, (holder: Character, { kept }) =>
    withCrafts(holder, ({ numbered, items }) => ({
      numbered: numbered + 1,
      items: items.concat(kept ?? []),
    })),
  ),
  on(ItemLost, (holder: Character, data) => withoutHolding(holder, data)),
  on(ItemEmptied, (holder: Character, { item }) => withTrinket(holder, item, { charged: false })),
  on(TrinketRecharged, (holder: Character, { item }) =>
    withTrinket(holder, item, { charged: true, maker: holder.id }),
  ),
  on(ItemInspected, (holder: Character, { item: { id, known } }) =>
    withItem(holder, id, (item) => ({
      ...item,
      known,
      inspections: [...item.inspections, { character: holder.id, level: holder.level }].slice(
        -MOST_INSPECTIONS,
      ),
    })),
  ),
  on(TrinketUsed, (holder: Character) => holder),
  on(TrinketTaintChecked, (holder: Character) => holder),
  on(TalismanAttempted, (holder: Character) => holder),
  on(ComponentsGained, (holder: Character, { lot }) =>
    withCrafts(holder, ({ numbered, lots }) => ({ numbered: numbered + 1, lots: [...lots, lot] })),
  ),
  on(ComponentsConsumed, (holder: Character, { item, left }) =>
    left > 0 ? withLot(holder, item, { value: left }) : withoutHolding(holder, { item }),
  ),
  on(ComponentsStored, (holder: Character, { item }) => withLot(holder, item, { exposure: null })),
  on(ComponentsAged, (holder: Character, { item, days, checkAt }) =>
    withLot(holder, item, { exposure: { days, checkAt } }),
  ),
  on(ComponentsSpoiled, (holder: Character, data) => withoutHolding(holder, data)),
  on(GiversChosen, (holder: Character, { givers }) => withCrafts(holder, () => ({ givers }))),
];
