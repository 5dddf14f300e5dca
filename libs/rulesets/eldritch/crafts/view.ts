import { CHARACTER, idOf, type WorldRules } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { ItemView, itemView } from './item-view.js';
import { craftsOf, Lot } from './state.js';

export const CraftsView = Type.Object({
  trinkets: Type.Array(ItemView),
  talismans: Type.Array(ItemView),
  curios: Type.Array(ItemView, { description: 'Items not yet recognized as trinket or talisman' }),
  specialComponents: Type.Array(Lot),
  acceptsGiftsFrom: Type.Array(idOf({ name: CHARACTER })),
});

type Viewer = (character: Character, rules: WorldRules) => Static<typeof CraftsView>;

export const craftsView: Viewer = (character) => {
  const { items, lots, givers } = craftsOf(character);
  const views = items.map((item) => itemView(item, character.id));
  return {
    trinkets: views.filter(({ nature }) => nature === 'trinket'),
    talismans: views.filter(({ nature }) => nature === 'talisman'),
    curios: views.filter(({ nature }) => nature === undefined),
    specialComponents: [...lots],
    acceptsGiftsFrom: [...givers],
  };
};
