import { idOf, nullable, oneOf } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { COMMON_CAUSES } from '../causes.js';
import { ABILITIES } from '../characters/abilities.js';
import type { Character } from '../characters/character.js';
import { Darkness, Place } from '../places/place.js';
import { Spell } from '../spells/spell.js';
import { CONDITION_KINDS, NATURES, type Hindrance } from './natures.js';
import { Penalties } from './penalties.js';
import { SubtableRoll } from './subtables.js';

export const MOST_CONDITIONS = 100;

export const Cure = Type.Object({
  spells: Type.Array(Type.String()),
  casterLevel: Type.Optional(Type.Integer({ description: 'The least that will do' })),
});
export type Cure = Static<typeof Cure>;

/** Something that lasts: until its time, a cure, or the Judge's word. */
export const Condition = Type.Object({
  id: Type.Integer({ description: 'No two of one character’s are ever the same' }),
  kind: oneOf(CONDITION_KINDS),
  cause: oneOf(['mishap', 'madness', ...COMMON_CAUSES]),
  beganAt: Type.Integer(),
  until: nullable(Type.Integer()),
  ...Type.Partial(
    Type.Object({
      spell: idOf(Spell, { description: 'The spell that brought it, or whose mishap did' }),
      note: Type.String(),
      cure: Cure,
      penalties: Penalties,
      subtable: SubtableRoll,
      years: Type.Integer(),
      halved: Type.Object(
        { ability: oneOf(ABILITIES), points: Type.Integer() },
        { description: 'Given back at its end' },
      ),
      foes: Type.Object({
        creature: Type.String(),
        count: Type.Integer(),
        hitDice: Type.Optional(Type.Integer()),
        immuneTo: Type.Optional(Type.String()),
      }),
      darkness: Type.Object({ ...Darkness.properties, place: Type.Optional(idOf(Place)) }),
      waking: Type.Object(
        { rollAt: Type.Integer(), percent: Type.Integer(), step: Type.Integer() },
        { description: 'The next chance that it ends, which grows by `step` each century' },
      ),
    }),
  ).properties,
});
export type Condition = Static<typeof Condition>;

/** The first of a character's conditions that hinders so. */
export function hinderedBy({ conditions }: Character, hindrance: Hindrance): Condition | undefined {
  return conditions?.find(({ kind }) => NATURES[kind].hinders?.includes(hindrance));
}

const CURE_ALLS = ['wish', 'miracle'];

export function cureFor({ kind, cure }: Condition): Cure {
  const { spells, ...least } = cure ?? { spells: NATURES[kind].cures ?? [] };
  return { spells: [...new Set([...spells, ...CURE_ALLS])], ...least };
}

export function isCuredBy(condition: Condition, spell: string, level: number): boolean {
  const { spells, casterLevel = 0 } = cureFor(condition);
  return CURE_ALLS.includes(spell) || (spells.includes(spell) && level >= casterLevel);
}
