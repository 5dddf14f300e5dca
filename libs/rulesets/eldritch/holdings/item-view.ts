import { idOf, objectShowing, oneOf } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Spell } from '../spells/spell.js';
import { Item, knowsAtLeast, TALISMAN_TYPES, TRINKET_KINDS, type Knowledge } from './state.js';

const MARKUP = 2;

const Facts = Type.Partial(
  Type.Object({
    nature: oneOf(['trinket', 'talisman']),
    tradition: Type.String(),
    kind: oneOf(TRINKET_KINDS),
    spell: idOf(Spell),
    charged: Type.Boolean(),
    own: Type.Boolean({ description: 'Its holder charged it, and so can use it' }),
    bonus: Type.Integer(),
    types: Type.Array(oneOf(TALISMAN_TYPES)),
    crafting: Type.String(),
    knowledge: Type.String(),
    baseCost: Type.Integer({ description: 'In gp' }),
    marketPrice: Type.Integer({ description: 'To buy it, in gp; a disposable trinket has no market' }),
    salePrice: Type.Integer({ description: 'What it fetches, in gp' }),
  }),
);

/** An item as its holder knows it. */
export const ItemView = objectShowing(
  [
    'id',
    'name',
    'known',
    'nature',
    'tradition',
    'kind',
    'spell',
    'charged',
    'own',
    'bonus',
    'types',
    'crafting',
    'knowledge',
    'baseCost',
    'marketPrice',
    'salePrice',
  ],
  {
    id: Type.String(),
    name: Type.String(),
    known: Item.properties.known,
    ...Facts.properties,
    truth: Facts,
  },
);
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
