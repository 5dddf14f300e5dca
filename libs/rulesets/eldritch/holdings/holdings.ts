import {
  field,
  hinted,
  quote,
  refuse,
  required,
  withFields,
  type NewEvent,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import {
  ComponentsGained,
  CreatureGained,
  ItemEmptied,
  ItemGained,
  ItemLost,
  MagicItemGained,
  type Gain,
  type Loss,
} from './events.js';
import { itemView, type ItemView } from './item-view.js';
import {
  holdingsOf,
  isCreature,
  isLot,
  isMagicItem,
  itemOf,
  magicItemOf,
  newHoldingId,
  type Holding,
  type Item,
  type MagicItem,
  type Trinket,
} from './state.js';

/** Items, lots and creatures together. Work that is under way may add one more. */
export const MOST_HELD = 200;

export const UNNAMED_OBJECT = 'a curio';
export const OBJECT_NAME = 'What it looks like. Whoever holds it reads this';

export class OnItem extends withFields({
  character: field.actor,
  item: hinted(required(field.id, 'One of those on the sheet'), {
    suggests: {
      from: 'character',
      list: ['trinkets', 'talismans', 'curios', 'magicItems', 'specialComponents', 'creatures'],
      key: 'id',
      label: ['name', 'nature', 'spell'],
    },
  }),
}) {}

interface Why<Cause> {
  readonly cause: Cause;
  readonly reason?: string;
}

export function checkRoom(holder: Character): Refusal | undefined {
  if (holdingsOf(holder).held.length < MOST_HELD) return undefined;
  return refuse(
    'too-many-items',
    `${holder.name} can hold no more than ${MOST_HELD} items, lots and creatures. Part with one first.`,
  ).pointingTo('LoseItem');
}

export function notHeld({ name }: Character, what = 'item'): Refusal {
  return refuse('no-such-item', `${name} holds no such ${what}. The sheet lists what they hold.`);
}

/** A trinket whose ceremony its holder knows. What is not identified is refused alike, whatever it is. */
export function identifiedTrinket(holder: Character, id: string): (Item & { trinket: Trinket }) | Refusal {
  const item = itemOf(holder, id);
  if (!item) return notHeld(holder, 'trinket');
  if (item.known !== 'everything') {
    return refuse(
      'not-identified',
      `${holder.name} does not know what ${quote(item.name)} holds. Identify it first.`,
    ).pointingTo('IdentifyItem');
  }
  return item.trinket ? { ...item, trinket: item.trinket } : notHeld(holder, 'trinket');
}

export function magicItemHeld(holder: Character, id: string): MagicItem | Refusal {
  return magicItemOf(holder, id) ?? notHeld(holder, 'magic item');
}

function gaining(held: Holding, { cause, ...why }: Why<Gain>, holder: string): NewEvent {
  if (isMagicItem(held)) return MagicItemGained({ item: held, cause });
  if (isCreature(held)) return CreatureGained({ creature: held, cause });
  if (isLot(held)) return ComponentsGained({ lot: held, cause, ...why });
  return ItemGained({ item: itemView(held, holder), cause, ...why, kept: held });
}

type Unheld<Held = Holding> = Held extends Holding ? Omit<Held, 'id'> : never;

/** Its id says nothing of what it is, since the holder may not know. */
export function gain<New extends Unheld>(holder: string, gained: New, why: Why<Gain>, world: RuleContext) {
  const held = { ...gained, id: newHoldingId(holder, world) };
  world.record(Character, holder, gaining(held, why, holder));
  return held;
}

/** A trinket or a talisman from its maker's own hands. */
export function gainMade(
  maker: string,
  made: Omit<Item, 'id' | 'known' | 'inspections'>,
  world: RuleContext,
): ItemView {
  return itemView(
    gain(maker, { ...made, known: 'everything', inspections: [] }, { cause: 'made' }, world),
    maker,
  );
}

export function lose(holder: string, { id, name }: Holding, why: Why<Loss>, world: RuleContext): void {
  world.record(Character, holder, ItemLost({ item: id, name, ...why }));
}

/** Empties a rechargeable trinket, and destroys a disposable one. */
export function discharge(
  holder: string,
  item: Item,
  cause: 'used' | 'purification',
  world: RuleContext,
): void {
  if (item.trinket?.kind === 'disposable') lose(holder, item, { cause }, world);
  else world.record(Character, holder, ItemEmptied({ item: item.id, name: item.name, cause }));
}
