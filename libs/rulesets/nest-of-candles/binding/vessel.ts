import { quote, refuse, sameName, type Refusal } from '@leyline/kernel/public';
import type { Character } from '../sheet/character.js';
import type { Item, Vessel } from '../sheet/vessels.js';

const MOST_ITEMS = 50;
/** Powers and curses together, in one vessel. */
export const MOST_BINDINGS = 12;

export function findItem({ items }: Character, name: string): Item | undefined {
  return items.find((item) => sameName(item.name, name));
}

export function heldItem(character: Character, name: string): Item | Refusal {
  return (
    findItem(character, name) ??
    refuse(
      'not-prepared',
      `${character.name} carries no prepared or magical ${quote(name)}. Prepare it first.`,
    ).pointingTo('PrepareItem')
  );
}

/** For a name that an event or the act holds, and so one that the character has. */
export function vesselOf(character: Character, item: string | null): Vessel {
  const vessel = item === null ? character.self : findItem(character, item);
  if (!vessel) throw new Error(`${character.id} has lost an item that a binding names.`);
  return vessel;
}

export function withVessel(
  character: Character,
  item: string | null,
  change: (vessel: Vessel) => Partial<Vessel>,
): Character {
  const { self, items } = character;
  if (item === null) return { ...character, self: { ...self, ...change(self) } };
  return {
    ...character,
    items: items.map((each) => (each.name === item ? { ...each, ...change(each) } : each)),
  };
}

export function withoutItem(character: Character, item: string | null): Character {
  return { ...character, items: character.items.filter(({ name }) => name !== item) };
}

export function vesselInWords(item: string | null, owner: string): string {
  return item === null ? `${owner}’s own self` : `${owner}’s ${item}`;
}

export function checkNotInAct({ name, act }: Character, item: string | null): Refusal | undefined {
  if (!act || act.item !== item) return undefined;
  return refuse(
    'binding-under-way',
    `${vesselInWords(item, name)} is in a binding act. The Judge must resolve it first.`,
  );
}

export function checkRoomForItem({ name, items }: Character): Refusal | undefined {
  if (items.length < MOST_ITEMS) return undefined;
  return refuse('too-many-items', `${name} carries ${MOST_ITEMS} items. Give or discard one first.`);
}
