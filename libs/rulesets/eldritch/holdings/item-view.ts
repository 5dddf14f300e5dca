import { AnyCharacter, idOf, keysOf, objectShowing, oneOf, quantity, term } from '@leyline/kernel/public';
import { consentsTo } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { AnySpell } from '../words/magic.js';
import {
  Creature,
  heldBy,
  isCreature,
  isItem,
  isLot,
  isMagicItem,
  Item,
  knowsAtLeast,
  Lot,
  MagicItem,
  TALISMAN_TYPES,
  TRINKET_KINDS,
  type Knowledge,
} from './state.js';

const MARKUP = 2;

const Facts = Type.Partial(
  Type.Object({
    nature: oneOf(['trinket', 'talisman']),
    tradition: term(),
    kind: oneOf(TRINKET_KINDS),
    spell: idOf(AnySpell),
    charged: Type.Boolean(),
    own: Type.Boolean({ description: 'Its holder charged it, and so can use it' }),
    bonus: quantity('modifier'),
    types: Type.Array(oneOf(TALISMAN_TYPES)),
    crafting: term(),
    knowledge: term(),
    baseCost: quantity('gp', { description: 'In gp' }),
    marketPrice: quantity('gp', { description: 'To buy it, in gp; a disposable trinket has no market' }),
    salePrice: quantity('gp', { description: 'What it fetches, in gp' }),
  }),
);

/** An item as its holder knows it. */
export const ItemView = objectShowing(['id', 'name', 'known', ...keysOf(Facts.properties)], {
  id: Type.String(),
  name: Type.String(),
  known: Item.properties.known,
  ...Facts.properties,
  truth: Facts,
});
export type ItemView = Static<typeof ItemView>;

function prices({ baseCost, trinket }: Item) {
  if (trinket?.kind === 'disposable') return { baseCost };
  return { baseCost, marketPrice: MARKUP * baseCost, salePrice: trinket ? MARKUP * baseCost : baseCost };
}

function factsOf(item: Item, known: Knowledge, holder: string): Static<typeof Facts> {
  const { tradition, trinket, talisman, crafting, knowledge } = item;
  if (known === 'nothing') return {};
  const nature = trinket ? 'trinket' : 'talisman';
  if (!knowsAtLeast(known, 'tradition')) return { nature };
  const classified = { nature, tradition, ...(trinket && { kind: trinket.kind }) } as const;
  if (known === 'tradition') return classified;
  return {
    ...classified,
    ...(trinket && { spell: trinket.spell, charged: trinket.charged, own: trinket.maker === holder }),
    ...talisman,
    ...(crafting !== undefined && { crafting }),
    ...(knowledge !== undefined && { knowledge }),
    ...prices(item),
  };
}

export function itemView(item: Item, holder: string): ItemView {
  const { id, name, known } = item;
  const truth = known === 'everything' ? {} : { truth: factsOf(item, 'everything', holder) };
  return { id, name, known, ...factsOf(item, known, holder), ...truth };
}

export const HoldingsView = Type.Object({
  trinkets: Type.Array(ItemView),
  talismans: Type.Array(ItemView),
  curios: Type.Array(ItemView, { description: 'Items not yet recognized as trinket or talisman' }),
  specialComponents: Type.Array(Lot),
  magicItems: Type.Array(MagicItem),
  creatures: Type.Array(Creature),
  acceptsGiftsFrom: Type.Array(idOf(AnyCharacter)),
});

export function holdingsView(holder: Character): Static<typeof HoldingsView> {
  const items = heldBy(holder, isItem).map((item) => itemView(item, holder.id));
  return {
    trinkets: items.filter(({ nature }) => nature === 'trinket'),
    talismans: items.filter(({ nature }) => nature === 'talisman'),
    curios: items.filter(({ nature }) => nature === undefined),
    specialComponents: heldBy(holder, isLot),
    magicItems: heldBy(holder, isMagicItem),
    creatures: heldBy(holder, isCreature),
    acceptsGiftsFrom: consentsTo(holder, 'gifts'),
  };
}
