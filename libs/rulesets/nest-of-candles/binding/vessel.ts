import { idOf, nullable, objectShowing, oneOf, quote, refuse, sameName, type Refusal } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { Spell } from '../spells/spell.js';

const MOST_ITEMS = 50;
/** Powers and curses together, in one vessel. */
export const MOST_BINDINGS = 12;

export const DRAWBACKS = ['none', 'moderate', 'severe'] as const;
export type Drawback = (typeof DRAWBACKS)[number];

export const SpellLike = objectShowing(['spell', 'spellLevel', 'usesPerDay'], {
  spell: idOf(Spell),
  spellLevel: Type.Integer(),
  usesPerDay: Type.Integer(),
});
export type SpellLike = Static<typeof SpellLike>;

export const Power = objectShowing(['theme', 'value', 'drawback', 'flaw', 'description', 'spellLike'], {
  theme: Type.String(),
  value: Type.Integer({ description: 'In gp' }),
  drawback: oneOf(DRAWBACKS),
  flaw: nullable(Type.String(), { description: 'What the drawback is' }),
  description: nullable(Type.String(), { description: 'What it does. Null until SettlePower' }),
  spellLike: nullable(SpellLike),
});
export type Power = Static<typeof Power>;

export const Curse = objectShowing(['theme'], { theme: Type.String(), nature: Type.String() });

/** What a binding act fills: an item, or the character's own self. */
export const Vessel = Type.Object({
  spent: Type.Integer({ description: 'The gp of preparation for the next binding' }),
  purpose: nullable(Type.String()),
  material: nullable(Type.String(), { description: 'The raw material that suits the purpose' }),
  powers: Type.Array(Power),
  curses: Type.Array(Curse),
});
export type Vessel = Static<typeof Vessel>;

export const Item = objectShowing(
  ['name', 'requiresFeat', 'spent', 'purpose', 'material', 'powers', 'curses'],
  {
    name: Type.String(),
    requiresFeat: nullable(Type.String(), { description: 'What it takes to use it without penalty' }),
    ...Vessel.properties,
  },
);
export type Item = Static<typeof Item>;

export const VesselName = nullable(Type.String(), { description: 'Null for the character’s own self' });

export const Act = Type.Object({
  item: VesselName,
  theme: Type.String(),
  drawback: oneOf(DRAWBACKS, { description: 'As the player asked' }),
  challenge: nullable(Type.String()),
  forfeited: Type.Boolean({ description: 'It has failed, and awaits ResolveBindingAct' }),
});
export type Act = Static<typeof Act>;

export interface Bindings {
  readonly items: Item[];
  readonly self: Vessel;
  readonly act: Act | null;
}

export const UNPREPARED = { spent: 0, purpose: null, material: null };
export const EMPTY_VESSEL: Vessel = { ...UNPREPARED, powers: [], curses: [] };
export const UNBOUND: Bindings = { items: [], self: EMPTY_VESSEL, act: null };

export function findItem({ items }: Character, name: string): Item | undefined {
  return items.find((item) => sameName(item.name, name));
}

export function heldItem(character: Character, name: string): Item | Refusal {
  return (
    findItem(character, name) ??
    refuse(
      'not-prepared',
      `${character.name} carries no prepared or magical ${quote(name)}. Send PrepareItem first.`,
    )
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
