import { idOf, objectShowing, oneOf } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { Spell } from '../spells/spell.js';

export const MOST_FORMULAS = 200;
export const MOST_POWERS = 5;
export const MOST_GP = 1_000_000_000;

export const FACILITIES = ['library', 'workshop', 'laboratory', 'mortuary'] as const;
export type Facility = (typeof FACILITIES)[number];

export const LASTING_FORMS = ['ring', 'rod', 'staff', 'wand', 'weapon', 'armor', 'miscellaneous'] as const;
const ITEM_FORMS = ['scroll', 'potion', ...LASTING_FORMS] as const;
export type ItemForm = (typeof ITEM_FORMS)[number];

const PERMANENT_USES = [
  'unlimited',
  'once-a-turn',
  'once-in-three-turns',
  'once-an-hour',
  'three-a-day',
  'once-a-day',
  'once-a-week',
] as const;
export const USES = ['once', 'charged', ...PERMANENT_USES] as const;
export type Use = (typeof USES)[number];

const id = Type.String();

export const ItemPower = objectShowing(['spell', 'reversed', 'level', 'use', 'charges', 'spentUntil'], {
  spell: idOf(Spell),
  reversed: Type.Boolean(),
  level: Type.Integer({ description: 'Its maker’s, at which it takes effect' }),
  use: oneOf(USES),
  charges: Type.Optional(Type.Integer({ description: 'Those left' })),
  spentUntil: Type.Optional(Type.Array(Type.Integer(), { description: 'When each recent use comes back' })),
});
export type ItemPower = Static<typeof ItemPower>;

export const MagicItem = objectShowing(['id', 'name', 'form', 'bonus', 'powers'], {
  id,
  name: Type.String(),
  form: oneOf(ITEM_FORMS),
  bonus: Type.Integer({ description: 'Of a weapon or armor' }),
  powers: Type.Array(ItemPower),
});
export type MagicItem = Static<typeof MagicItem>;

export const CREATURE_KINDS = ['construct', 'crossbreed', 'undead'] as const;
export type CreatureKind = (typeof CREATURE_KINDS)[number];

export const Design = objectShowing(['name', 'hitDice', 'specialAbilities'], {
  name: Type.String(),
  hitDice: Type.Integer(),
  specialAbilities: Type.Integer(),
});
export type Design = Static<typeof Design>;

export const Creature = objectShowing(
  ['id', 'kind', 'name', 'hitDice', 'specialAbilities', 'obedient', 'alignment', 'extraHitPoints'],
  {
    id,
    kind: oneOf(CREATURE_KINDS),
    ...Design.properties,
    obedient: Type.Boolean({ description: 'If not, the Judge rolls for its reaction to its maker' }),
    alignment: Type.Optional(Type.String({ description: 'Of a crossbreed' })),
    extraHitPoints: Type.Optional(Type.Integer({ description: 'Of undead made in a forsaken sinkhole' })),
  },
);
export type Creature = Static<typeof Creature>;

/** A recipe for one enchantment: a bonus, or a spell with its manner of use. */
export const Formula = objectShowing(['form', 'bonus', 'spell', 'use'], {
  form: oneOf(ITEM_FORMS),
  bonus: Type.Optional(Type.Integer()),
  spell: Type.Optional(idOf(Spell)),
  use: Type.Optional(oneOf(USES)),
});
export type Formula = Static<typeof Formula>;

export const Congregation = Type.Object({
  congregants: Type.Integer(),
  families: Type.Integer({ description: 'Of a domain that the character rules or advises' }),
  morale: Type.Integer({ description: 'Of that domain' }),
});
export type Congregation = Static<typeof Congregation>;

const gp = Type.Integer();

/** Each part is absent until play first needs it. */
export const ResearchState = Type.Partial(
  Type.Object({
    facilities: Type.Partial(Type.Object({ library: gp, workshop: gp, laboratory: gp, mortuary: gp }), {
      description: 'The worth in gp of those that the character owns',
    }),
    magicItems: Type.Array(MagicItem),
    creatures: Type.Array(Creature),
    formulas: Type.Array(Formula),
    designs: Type.Array(Design, { description: 'The constructs that the character can build' }),
    undeath: Type.Omit(Design, ['name'], { description: 'What the character is, having become undead' }),
    divinePower: Type.Integer({ description: 'In gp, held for the next project that can use it' }),
    sacrifices: Type.Array(Type.Integer(), { description: 'Until when each counts against the day’s limit' }),
    congregation: Congregation,
    nextGatheringAt: Type.Integer(),
  }),
);
export type ResearchState = Readonly<Static<typeof ResearchState>>;

export function withResearch(character: Character, changes: ResearchState): Character {
  return { ...character, research: { ...character.research, ...changes } };
}

export function magicItemOf({ research }: Character, id: string): MagicItem | undefined {
  return research?.magicItems?.find((item) => item.id === id);
}
