import { quote, refuse, type Refusal, type Scene } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { CreatureGained, MagicItemGained } from '../research/creation-events.js';
import { magicItemOf, type Creature, type MagicItem } from '../research/state.js';
import { ComponentsGained, ItemEmptied, ItemGained, ItemLost, type Gain, type Loss } from './events.js';
import { itemView, type ItemView } from './item-view.js';
import { craftsOf, holdingsOf, itemOf, type Holding, type Item, type Lot, type Trinket } from './state.js';

/** Items, lots and creatures together. Work that is under way may add one more. */
export const MOST_HELD = 200;

export const UNNAMED_OBJECT = 'a curio';
export const OBJECT_NAME = 'What it looks like. Whoever holds it reads this';

interface Why<Cause> {
  readonly cause: Cause;
  readonly reason?: string;
}

export function checkRoom(holder: Character): Refusal | undefined {
  if (holdingsOf(holder).length < MOST_HELD) return undefined;
  return refuse(
    'too-many-items',
    `${holder.name} can hold no more than ${MOST_HELD} items, lots and creatures. Send LoseItem first.`,
  );
}

export function notHeld({ name }: Character, item: string, what = 'item'): Refusal {
  return refuse(
    'no-such-item',
    `${name} holds no ${what} ${quote(item)}. The character’s view lists what they hold.`,
  );
}

/** A trinket whose ceremony its holder knows. What is not identified is refused alike, whatever it is. */
export function identifiedTrinket(holder: Character, id: string): (Item & { trinket: Trinket }) | Refusal {
  const item = itemOf(holder, id);
  if (!item) return notHeld(holder, id, 'trinket');
  if (item.known !== 'everything') {
    return refuse(
      'not-identified',
      `${holder.name} does not know what ${quote(item.name)} holds. Send IdentifyItem first.`,
    );
  }
  return item.trinket ? { ...item, trinket: item.trinket } : notHeld(holder, id, 'trinket');
}

export function magicItemHeld(holder: Character, id: string): MagicItem | Refusal {
  return magicItemOf(holder, id) ?? notHeld(holder, id, 'magic item');
}

/** An id says nothing of what it names, since the holder may not know. */
function nextId(holder: string, world: Scene): string {
  return `item-${craftsOf(world.get(Character, holder)).numbered + 1}`;
}

export function gainItem(holder: string, gained: Omit<Item, 'id'>, why: Why<Gain>, world: Scene): ItemView {
  const kept = { ...gained, id: nextId(holder, world) };
  const item = itemView(kept, holder);
  world.record(Character, holder, ItemGained({ item, ...why, kept }));
  return item;
}

export function gainLot(holder: string, gained: Omit<Lot, 'id'>, why: Why<Gain>, world: Scene): Lot {
  const lot = { ...gained, id: nextId(holder, world) };
  world.record(Character, holder, ComponentsGained({ lot, ...why }));
  return lot;
}

export function gainMagicItem(
  holder: string,
  gained: Omit<MagicItem, 'id'>,
  cause: Gain,
  world: Scene,
): MagicItem {
  const item = { ...gained, id: nextId(holder, world) };
  world.record(Character, holder, MagicItemGained({ item, cause }));
  return item;
}

export function gainCreature(
  holder: string,
  gained: Omit<Creature, 'id'>,
  cause: Gain,
  world: Scene,
): Creature {
  const creature = { ...gained, id: nextId(holder, world) };
  world.record(Character, holder, CreatureGained({ creature, cause }));
  return creature;
}

export function lose(holder: string, { id, name }: Holding, why: Why<Loss>, world: Scene): void {
  world.record(Character, holder, ItemLost({ item: id, name, ...why }));
}

/** Empties a rechargeable trinket, and destroys a disposable one. */
export function discharge(holder: string, item: Item, cause: 'used' | 'purification', world: Scene): void {
  if (item.trinket?.kind === 'disposable') lose(holder, item, { cause }, world);
  else world.record(Character, holder, ItemEmptied({ item: item.id, name: item.name, cause }));
}
