import { AnyCharacter, idOf, nullable, objectShowing } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Changes } from '../characters/abilities.js';
import { Spell } from '../spells/spell.js';

/** A spell that a character bears: one cast on it, or one of its own that is still running. */
export const Effect = objectShowing(
  [
    'number',
    'spell',
    'caster',
    'casting',
    'casterLevel',
    'saveDc',
    'until',
    'lasting',
    'power',
    'changes',
    'skill',
    'charm',
    'company',
    'note',
    'stacks',
    'caught',
  ],
  {
    number: Type.Integer(),
    spell: idOf(Spell),
    caster: idOf(AnyCharacter),
    casting: Type.Integer({ description: 'The version of the caster’s SpellCast event' }),
    casterLevel: Type.Integer(),
    saveDc: Type.Integer(),
    until: nullable(Type.Integer(), { description: 'Null if no clock ends it' }),
    lasting: Type.Boolean({ description: 'Beyond Counterspell; it takes Dispel curse' }),
    power: Type.Optional(Type.Integer({ description: 'On the caster’s own sheet only' })),
    changes: Type.Optional(Changes),
    skill: Type.Optional(Type.String({ description: 'The skill that is a point higher' })),
    charm: Type.Optional(Type.Integer({ description: 'How far it can shift a roll' })),
    company: Type.Optional(
      Type.Array(idOf(AnyCharacter), { description: 'A coven, or those who share a charm' }),
    ),
    note: Type.Optional(Type.String()),
    stacks: Type.Optional(
      Type.Boolean({ description: 'Another casting stands beside it, and does not replace it' }),
    ),
    caught: Type.Optional(
      Type.Integer({ description: 'Failures running, for one caught in a spell that another bears' }),
    ),
  },
);
export type Effect = Static<typeof Effect>;

export const ENDINGS = ['expired', 'ended', 'used', 'replaced', 'dispelled', 'resisted'] as const;
export type Ending = (typeof ENDINGS)[number];

export function isUnder({ effects }: { readonly effects: readonly Effect[] }, spell: string): boolean {
  return effects.some((effect) => effect.spell === spell);
}

/** A Dimensional gate closes early only by being shrunk, which is for the Judge to time. */
export function endsEarly({ spell }: Effect): boolean {
  return spell !== 'dimensional-gate';
}
