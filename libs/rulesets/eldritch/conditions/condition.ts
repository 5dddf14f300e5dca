import { CHARACTER, idOf, nullable, objectShowing, oneOf } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { COMMON_CAUSES } from '../causes.js';
import { ABILITIES } from '../characters/abilities.js';
import { SAVES, type Character } from '../characters/character.js';
import { Darkness, Place } from '../places/place.js';
import { Spell } from '../spells/spell.js';
import { CONDITION_KINDS, NATURES, type Hindrance } from './natures.js';
import { Penalties } from './penalties.js';
import { SubtableRoll } from './subtables.js';

export const MOST_CONDITIONS = 100;

export const Cure = objectShowing(['spells', 'casterLevel', 'contested'], {
  spells: Type.Array(Type.String()),
  casterLevel: Type.Optional(Type.Integer({ description: 'The least that will do' })),
  contested: Type.Optional(Type.Boolean({ description: 'It fails 5% of the time for each level lacking' })),
});
export type Cure = Static<typeof Cure>;

/** What a spell leaves in a condition. */
const Enchantment = {
  level: Type.Integer({ description: 'At which its spell took effect' }),
  endsWhen: oneOf(['harmed', 'healed', 'corrupted'], { description: 'Healed means to 1 hit point' }),
  temporaryHitPoints: Type.Integer({ description: 'Lost before any others' }),
  castingFailsIn6: Type.Integer(),
  restFailsIn6: Type.Integer(),
  savesPerHourOfWant: Type.Integer({ description: 'For the Judge to apply' }),
  nextSave: objectShowing(
    ['versus', 'rollAt', 'every'],
    { versus: oneOf(SAVES), rollAt: Type.Integer(), every: Type.Integer() },
    { description: 'A success ends it' },
  ),
  takesHold: objectShowing(
    ['holdsAt', 'cure'],
    { holdsAt: Type.Integer(), cure: Cure },
    { description: 'From then on, only this cures it' },
  ),
  swap: objectShowing(['with', 'changes'], {
    with: idOf({ name: CHARACTER }),
    changes: Type.Array(
      objectShowing(['ability', 'points'], { ability: oneOf(ABILITIES), points: Type.Integer() }),
    ),
  }),
  relief: oneOf(['alignment', 'weakness'], { description: 'What an atonement seeks' }),
  remains: oneOf(['none', 'refleshed', 'soulless'], { description: 'Of the dead, unless a plain corpse' }),
  preserved: objectShowing(
    ['duration', 'until'],
    { duration: Type.Integer(), until: Type.Integer() },
    { description: 'So long, in all, does not count as time dead' },
  ),
};

/** Something that lasts: until its time, a cure, or the Judge's word. */
export const Condition = objectShowing(
  [
    'id',
    'kind',
    'cause',
    'beganAt',
    'until',
    'spell',
    'cure',
    'penalties',
    'subtable',
    'years',
    'level',
    'endsWhen',
    'temporaryHitPoints',
    'castingFailsIn6',
    'restFailsIn6',
    'savesPerHourOfWant',
    'nextSave',
    'takesHold',
    'swap',
    'relief',
    'remains',
    'preserved',
    'halved',
    'foes',
    'darkness',
    'waking',
  ],
  {
    id: Type.Integer({ description: 'No two of one character’s are ever the same' }),
    kind: oneOf(CONDITION_KINDS),
    cause: oneOf(['mishap', 'madness', ...COMMON_CAUSES]),
    beganAt: Type.Integer(),
    until: nullable(Type.Integer()),
    ...Type.Partial(
      Type.Object({
        spell: idOf(Spell, { description: 'The spell that brought it, or whose mishap did' }),
        note: Type.String({ description: 'If the Judge imposed it, the reason, which only the Judge sees' }),
        cure: Cure,
        penalties: Penalties,
        subtable: SubtableRoll,
        years: Type.Integer(),
        ...Enchantment,
        halved: objectShowing(
          ['ability', 'points'],
          { ability: oneOf(ABILITIES), points: Type.Integer() },
          { description: 'Given back at its end' },
        ),
        foes: objectShowing(['creature', 'count', 'hitDice', 'immuneTo'], {
          creature: Type.String(),
          count: Type.Integer(),
          hitDice: Type.Optional(Type.Integer()),
          immuneTo: Type.Optional(Type.String()),
        }),
        darkness: objectShowing(['zone', 'rank', 'radius', 'place'], {
          ...Darkness.properties,
          place: Type.Optional(idOf(Place)),
        }),
        waking: objectShowing(
          ['rollAt', 'percent', 'step'],
          { rollAt: Type.Integer(), percent: Type.Integer(), step: Type.Integer() },
          { description: 'The next chance that it ends, which grows by `step` each century' },
        ),
      }),
    ).properties,
  },
  { shownIf: { note: ({ cause }) => cause !== 'judge' } },
);
export type Condition = Static<typeof Condition>;

/** The first of a character's conditions that hinders so. */
export function hinderedBy({ conditions }: Character, hindrance: Hindrance): Condition | undefined {
  return conditions?.find(({ kind }) => NATURES[kind].hinders?.includes(hindrance));
}

export function conditionOf({ conditions }: Character, kind: Condition['kind']): Condition | undefined {
  return conditions?.find((condition) => condition.kind === kind);
}

/** The highest face of a d6 on which a casting or a rest fails. Only the worst condition counts. */
export function failsIn6({ conditions = [] }: Character, of: 'castingFailsIn6' | 'restFailsIn6'): number {
  return Math.max(0, ...conditions.map((condition) => condition[of] ?? 0));
}

export const CURE_ALLS = ['wish', 'miracle'];

export function cureFor({ kind, cure }: Condition): Cure {
  const { spells, ...least } = cure ?? { spells: NATURES[kind].cures ?? [] };
  return { spells: [...new Set([...spells, ...CURE_ALLS])], ...least };
}

export function isCuredBy(condition: Condition, spell: string, level: number): boolean {
  const { spells, casterLevel = 0 } = cureFor(condition);
  return CURE_ALLS.includes(spell) || (spells.includes(spell) && level >= casterLevel);
}
