import {
  AnyCharacter,
  hinted,
  idOf,
  nullable,
  objectShowing,
  oneOf,
  quantity,
  term,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Spell } from '../spells/spell.js';
import { Abilities } from '../terms/abilities.js';

export const ESSENCES = ['blood', 'hair'] as const;

export const Potion = objectShowing(['spell', 'casterLevel', 'drinker', 'essence', 'spoilsAt'], {
  spell: idOf(Spell),
  casterLevel: Type.Integer(),
  drinker: idOf(AnyCharacter),
  essence: oneOf(ESSENCES),
  spoilsAt: hinted(quantity('moment'), { title: 'Spoils' }),
});
export type Potion = Static<typeof Potion>;

export const Spirit = objectShowing(['name', 'spellLevel', 'hitDice', 'task'], {
  name: Type.String(),
  spellLevel: Type.Integer({ description: 'The highest that it can cast' }),
  hitDice: Type.Integer(),
  task: nullable(objectShowing(['spell', 'casts'], { spell: idOf(Spell), casts: Type.Integer() }), {
    description: 'Today’s',
  }),
});
export type Spirit = Static<typeof Spirit>;

export const Statistics = objectShowing(['str', 'dex', 'con', 'hitPoints'], {
  str: Type.Integer(),
  dex: Type.Integer(),
  con: Type.Integer(),
  hitPoints: Type.Integer(),
});

/** A creature whose aspect the loa can grant. */
export const Creature = objectShowing(['creature', 'tiers', 'cr', 'count', 'hiveMind', 'statistics'], {
  creature: term(),
  tiers: Type.Array(Type.Integer(), { description: 'The levels whose choices went into it' }),
  cr: hinted(nullable(Type.Number()), { title: 'Challenge rating' }),
  count: Type.Integer(),
  hiveMind: Type.Boolean(),
  statistics: nullable(Statistics, { description: 'As the Judge gave them' }),
});
export type Creature = Static<typeof Creature>;

export const POWERS = ['attacks', 'movement', 'body', 'quality'] as const;

export const Aspect = objectShowing(
  [
    'creature',
    'cr',
    'power',
    'quality',
    'fullAttacks',
    'abilities',
    'hitPoints',
    'hiveMind',
    'vassals',
    'lentBy',
    'until',
  ],
  {
    creature: term(),
    cr: hinted(nullable(Type.Number()), { title: 'Challenge rating' }),
    power: oneOf(POWERS),
    quality: nullable(Type.String()),
    fullAttacks: Type.Integer({ description: 'How many creatures’ attacks make up its full attack' }),
    abilities: Type.Partial(Abilities, { description: 'The scores that stand in for the character’s' }),
    hitPoints: nullable(Type.Integer(), { description: 'What stands in for `maxHitPoints`' }),
    hiveMind: Type.Boolean(),
    vassals: Type.Array(idOf(AnyCharacter)),
    lentBy: nullable(idOf(AnyCharacter), { description: 'For a vassal, the vaudin' }),
    until: nullable(quantity('moment')),
  },
);
export type Aspect = Static<typeof Aspect>;

/** What a vaudin has from serving a loa. */
export interface Service {
  readonly potions: Potion[];
  readonly spirits: Spirit[];
  readonly creatures: Creature[];
}

export const UNSWORN: Service = { potions: [], spirits: [], creatures: [] };
