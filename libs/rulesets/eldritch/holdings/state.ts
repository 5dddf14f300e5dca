import { CHARACTER, idOf, nullable, objectShowing, oneOf } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { withResearch, type Creature, type MagicItem } from '../research/state.js';
import { Spell } from '../spells/spell.js';

export const TRINKET_KINDS = ['disposable', 'rechargeable'] as const;
export type TrinketKind = (typeof TRINKET_KINDS)[number];

export const TALISMAN_TYPES = [
  'death-and-necromancy',
  'detection',
  'air',
  'earth',
  'fire',
  'water',
  'enchantment-and-illusion',
  'healing',
  'movement',
  'protection',
  'summoning',
  'transmogrification',
] as const;
export type TalismanType = (typeof TALISMAN_TYPES)[number];

/** How much a holder knows of an item, least first. */
export const KNOWLEDGE = ['nothing', 'nature', 'tradition', 'everything'] as const;
export type Knowledge = (typeof KNOWLEDGE)[number];

const Trinket = Type.Object({
  kind: oneOf(TRINKET_KINDS),
  spell: idOf(Spell),
  charged: Type.Boolean(),
  maker: nullable(idOf({ name: CHARACTER }), { description: 'Who last charged it, and alone can use it' }),
});
export type Trinket = Static<typeof Trinket>;

/** An item as it truly is: either a trinket or a talisman. */
export const Item = Type.Object({
  id: Type.String(),
  name: Type.String(),
  known: oneOf(KNOWLEDGE),
  tradition: Type.String(),
  baseCost: Type.Integer({ description: 'In gp' }),
  crafting: Type.Optional(Type.String({ description: 'The proficiency that its form shows' })),
  knowledge: Type.Optional(Type.String({ description: 'The proficiency that its symbols show' })),
  trinket: Type.Optional(Trinket),
  talisman: Type.Optional(Type.Object({ bonus: Type.Integer(), types: Type.Array(oneOf(TALISMAN_TYPES)) })),
  inspections: Type.Array(Type.Object({ character: idOf({ name: CHARACTER }), level: Type.Integer() })),
});
export type Item = Static<typeof Item>;

/** Special components that were acquired together. With no `spell` or `talismanType` they are only substitutes. */
export const Lot = objectShowing(
  ['id', 'name', 'value', 'spell', 'talismanType', 'tradition', 'salvaged', 'exposure'],
  {
    id: Type.String(),
    name: Type.String(),
    value: Type.Integer({ description: 'In gp' }),
    spell: Type.Optional(idOf(Spell, { description: 'The ceremony whose trinkets they suit' })),
    talismanType: Type.Optional(oneOf(TALISMAN_TYPES, { description: 'The type whose talismans they suit' })),
    tradition: Type.Optional(Type.String({ description: 'The only one that they suit' })),
    salvaged: Type.Optional(
      Type.Boolean({ description: 'A trinket, good only for another of its ceremony' }),
    ),
    exposure: nullable(
      objectShowing(['days', 'checkAt'], { days: Type.Integer(), checkAt: Type.Integer() }),
      {
        description: 'The days survived outside metamphora, and the next check; null if they keep',
      },
    ),
  },
);
export type Lot = Static<typeof Lot>;

export interface CraftsState {
  /** How many ids the character's holdings have taken. None is used twice. */
  readonly numbered: number;
  readonly items: readonly Item[];
  readonly lots: readonly Lot[];
  /** Those from whom the character accepts gifts. */
  readonly givers: readonly string[];
}

const NOTHING: CraftsState = { numbered: 0, items: [], lots: [], givers: [] };

export function craftsOf({ crafts }: Character): CraftsState {
  return crafts ?? NOTHING;
}

export function withCrafts(
  holder: Character,
  change: (crafts: CraftsState) => Partial<CraftsState>,
): Character {
  const crafts = craftsOf(holder);
  return { ...holder, crafts: { ...crafts, ...change(crafts) } };
}

/** Whatever can be given or lost, be it of the crafts or of research. They share one series of ids. */
export type Holding = Item | Lot | MagicItem | Creature;

export function holdingsOf(holder: Character): Holding[] {
  const { items, lots } = craftsOf(holder);
  const { magicItems = [], creatures = [] } = holder.research ?? {};
  return [...items, ...lots, ...magicItems, ...creatures];
}

export function withoutHolding(holder: Character, { item }: { item: string }): Character {
  const isOther = ({ id }: Holding) => id !== item;
  const { magicItems, creatures } = holder.research ?? {};
  if (magicItems && !magicItems.every(isOther))
    return withResearch(holder, { magicItems: magicItems.filter(isOther) });
  if (creatures && !creatures.every(isOther))
    return withResearch(holder, { creatures: creatures.filter(isOther) });
  return withCrafts(holder, ({ items, lots }) => ({
    items: items.filter(isOther),
    lots: lots.filter(isOther),
  }));
}

export function itemOf(holder: Character, id: string | undefined): Item | undefined {
  return craftsOf(holder).items.find((item) => item.id === id);
}

export function lotOf(holder: Character, id: string): Lot | undefined {
  return craftsOf(holder).lots.find((lot) => lot.id === id);
}

export function knowsAtLeast(known: Knowledge, least: Knowledge): boolean {
  return KNOWLEDGE.indexOf(known) >= KNOWLEDGE.indexOf(least);
}
