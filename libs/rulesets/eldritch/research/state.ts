import { hinted, idOf, objectShowing, oneOf, quantity, term } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import type { Character } from '../characters/character.js';
import { Creature, Design, ITEM_FORMS, TALISMAN_TYPES, USES } from '../holdings/state.js';
import { Spell } from '../spells/spell.js';

export const MOST_FORMULAS = 200;
export const MOST_GP = 1_000_000_000;

export const FACILITIES = ['library', 'workshop', 'laboratory', 'mortuary'] as const;
export type Facility = (typeof FACILITIES)[number];

/** A recipe for one enchantment: a bonus, a spell with its manner of use, or a talisman. */
export const Formula = objectShowing(['form', 'bonus', 'spell', 'use', 'tradition', 'types'], {
  form: oneOf([...ITEM_FORMS, 'talisman']),
  bonus: Type.Optional(quantity('modifier')),
  spell: Type.Optional(idOf(Spell)),
  use: Type.Optional(oneOf(USES)),
  tradition: Type.Optional(term()),
  types: Type.Optional(Type.Array(oneOf(TALISMAN_TYPES))),
});
export type Formula = Static<typeof Formula>;

export const Congregation = Type.Object({
  congregants: Type.Integer(),
  families: Type.Integer({ description: 'Of a domain that the character rules or advises' }),
  morale: Type.Integer({ description: 'Of that domain' }),
});
export type Congregation = Static<typeof Congregation>;

export const Undeath = Type.Pick(Creature, ['hitDice', 'specialAbilities', 'extraHitPoints'], {
  description: 'What the character is, having become undead',
});

const gp = Type.Integer();

/** Each part is absent until play first needs it. */
export const ResearchState = Type.Partial(
  Type.Object({
    facilities: Type.Partial(Type.Object({ library: gp, workshop: gp, laboratory: gp, mortuary: gp }), {
      description: 'The worth in gp of those that the character owns',
    }),
    formulas: Type.Array(Formula),
    designs: Type.Array(Design, { description: 'The constructs that the character can build' }),

    divinePower: quantity('gp', { description: 'In gp, held for the next project that can use it' }),
    sacrifices: Type.Array(quantity('moment'), {
      description: 'Until when each counts against the day’s limit',
    }),
    congregation: Congregation,
    nextGatheringAt: hinted(quantity('moment'), { title: 'Next gathering' }),
  }),
);
export type ResearchState = Readonly<Static<typeof ResearchState>>;

export function withResearch(character: Character, changes: ResearchState): Character {
  return { ...character, research: { ...character.research, ...changes } };
}

declare module '../characters/character.js' {
  interface Character {
    readonly research?: ResearchState;
  }
}
