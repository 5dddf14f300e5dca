import { idOf, nullable, objectShowing, oneOf, quantity, term } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Spell } from '../spells/spell.js';

export const DRAWBACKS = ['none', 'moderate', 'severe'] as const;
export type Drawback = (typeof DRAWBACKS)[number];

export const SpellLike = objectShowing(['spell', 'spellLevel', 'usesPerDay'], {
  spell: idOf(Spell),
  spellLevel: Type.Integer(),
  usesPerDay: Type.Integer(),
});
export type SpellLike = Static<typeof SpellLike>;

export const Power = objectShowing(
  ['theme', 'value', 'drawback', 'flaw', 'description', 'spellLike', 'paid', 'price'],
  {
    theme: Type.String(),
    value: quantity('gp', { description: 'In gp' }),
    drawback: oneOf(DRAWBACKS),
    flaw: nullable(Type.String(), { description: 'What the drawback is' }),
    description: nullable(Type.String(), { description: 'What it does. Null until SettlePower' }),
    spellLike: nullable(SpellLike),
    paid: Type.Optional(quantity('gp', { description: 'The gp of preparation that its binding used up' })),
    price: Type.Optional(quantity('gp', { description: 'In gp, once what it does is settled' })),
  },
);
export type Power = Static<typeof Power>;

export const Curse = objectShowing(['theme'], { theme: Type.String(), nature: Type.String() });

/** What a binding act fills: an item, or the character's own self. */
export const Vessel = Type.Object({
  spent: quantity('gp', { description: 'The gp of preparation for the next binding' }),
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
    requiresFeat: nullable(term(), { description: 'What it takes to use it without penalty' }),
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
