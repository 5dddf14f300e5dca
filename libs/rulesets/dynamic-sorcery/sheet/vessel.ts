import { CHARACTER, hinted, idOf, nullable, objectShowing, oneOf, quantity } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Spell } from '../spells/spell.js';

export const MOST_VESSELS = 100;
export const MOST_CHARGES = 20;

export const PREPARATIONS = ['potion', 'oil'] as const;

export const Charge = objectShowing(['spell', 'level', 'effectLevel', 'caster', 'expiresAt'], {
  spell: idOf(Spell),
  level: Type.Integer(),
  effectLevel: hinted(Type.Integer({ description: 'The casting level at which it was stored' }), {
    title: 'Level of effect',
  }),
  caster: idOf({ name: CHARACTER }),
  expiresAt: hinted(quantity('moment'), { title: 'Expires' }),
});
export type Charge = Static<typeof Charge>;

/** Something that holds spells for later. */
export const Vessel = objectShowing(
  ['id', 'kind', 'name', 'levels', 'reusableFor', 'madeFor', 'charges', 'spent'],
  {
    id: Type.String({ description: 'Among its holder’s' }),
    kind: oneOf(['fetish', ...PREPARATIONS]),
    name: Type.String(),
    levels: Type.Integer({ description: 'The spell levels that it can hold' }),
    reusableFor: nullable(Type.Array(idOf(Spell)), {
      description: 'The spells that a reusable fetish was made for',
    }),
    madeFor: Type.Optional(
      Type.Array(idOf(Spell), { description: 'The spells whose components a fetish includes' }),
    ),
    charges: Type.Array(Charge),
    spent: Type.Boolean({
      description:
        'It takes no more spells: it is past its shelf life, or an ordinary fetish that has been used',
    }),
  },
);
export type Vessel = Static<typeof Vessel>;

export function levelsIn(held: readonly { readonly level: number }[]): number {
  return held.reduce((sum, { level }) => sum + level, 0);
}
