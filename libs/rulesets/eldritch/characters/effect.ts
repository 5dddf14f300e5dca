import {
  CHARACTER,
  hinted,
  idOf,
  integerBetween,
  objectShowing,
  oneOf,
  quantity,
  shownWhole,
  term,
} from '@leyline/kernel/public';
import { recordedEffectFields, deedListSchema, ranksOf, type Bearer } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { COMMON_CAUSES } from '../causes.js';
import { Darkness, Place } from '../places/place.js';
import type { ConditionKind } from '../words/conditions.js';
import { ABILITIES } from '../words/creatures.js';
import { AnySpell } from '../words/magic.js';
import { WORDS, type Trait } from '../words/vocabulary.js';
import { Later } from './later.js';
import { SubtableRoll } from './subtables.js';

export const Cure = objectShowing(['spells', 'casterLevel', 'contested'], {
  spells: Type.Array(term()),
  casterLevel: Type.Optional(Type.Integer({ description: 'The least that will do' })),
  contested: Type.Optional(Type.Boolean({ description: 'It fails 5% of the time for each level lacking' })),
});
export type Cure = Static<typeof Cure>;

const layers = (description: string) => ({ ...integerBetween(1, 100), description });

export const Spellward = shownWhole(
  {
    onSave: { ...integerBetween(0, 100), description: 'The layers that it spends on a save' },
    damagePerLayer: Type.Optional(layers('Counted before any save. By default, it spends what it needs')),
    levelsPerLayer: Type.Optional(layers('Of a dispeller. By default, it spends as on a save')),
    regains: layers('Each turn, once it is permanent'),
  },
  { description: 'Its pool is of layers, each worth 1d4 against magic, for all whom it carries too' },
);
export type Spellward = Static<typeof Spellward>;

/** What only some effects have to say. No hook reads these. */
export const Details = Type.Partial(
  Type.Object({
    spell: idOf(AnySpell, { description: 'The spell that brought it, or whose mishap did' }),
    note: Type.String({ description: 'If the Judge imposed it, the reason, which only the Judge sees' }),
    cure: Cure,
    level: Type.Integer({ description: 'At which its spell took effect' }),
    dismissible: Type.Boolean({ description: 'Its bearer’s player may end it with EndEffect' }),
    subtable: SubtableRoll,
    years: quantity('years'),
    savesPerHourOfWant: Type.Integer(),
    satedAt: hinted(quantity('moment', { description: 'When a craving was last indulged' }), {
      title: 'Last sated',
    }),
    swap: objectShowing(['with', 'changes'], {
      with: idOf({ name: CHARACTER }),
      changes: Type.Array(
        objectShowing(['ability', 'points'], { ability: oneOf(ABILITIES), points: Type.Integer() }),
      ),
    }),
    sustains: Type.Array(idOf({ name: CHARACTER }), {
      description: 'Who bears the spell that is concentrated on',
    }),
    carries: Type.Array(
      Type.Object({ bearer: idOf({ name: CHARACTER }), number: hinted(Type.Integer(), { shown: false }) }),
      {
        description: 'The effects that end with this one',
      },
    ),
    sustainedBy: idOf({ name: CHARACTER }, { description: 'With whose concentration it ends' }),
    lingers: quantity('span', { description: 'The seconds by which it outlasts that' }),
    race: term({ description: 'Of the body that it gives its bearer' }),
    proficiency: term({ description: 'In which it lends a rank' }),
    withGear: Type.Boolean({ description: 'Of the dead: what they held was destroyed with them' }),
    carriedBy: idOf({ name: CHARACTER }, { description: 'With whose effect it ends' }),
    spellward: Spellward,
    fullPool: Type.Integer({ description: 'The layers that a spellward began with' }),
    relief: oneOf(['alignment', 'weakness'], { description: 'What an atonement seeks' }),
    remains: oneOf(['none', 'refleshed', 'soulless'], { description: 'Of the dead, unless a plain corpse' }),
    preserved: objectShowing(
      ['duration', 'until'],
      { duration: quantity('span'), until: quantity('moment') },
      { description: 'So long, in all, does not count as time dead' },
    ),
    halved: objectShowing(
      ['ability', 'points'],
      { ability: oneOf(ABILITIES), points: Type.Integer() },
      { description: 'What it took as it began' },
    ),
    foes: objectShowing(['creature', 'count', 'hitDice', 'immuneTo'], {
      creature: term(),
      count: Type.Integer(),
      hitDice: Type.Optional(Type.Integer()),
      immuneTo: Type.Optional(term()),
    }),
    darkness: objectShowing(['zone', 'rank', 'radius', 'place'], {
      ...Darkness.properties,
      place: Type.Optional(idOf(Place)),
    }),
    waking: objectShowing(
      ['rollAt', 'percent', 'step'],
      { rollAt: quantity('moment'), percent: quantity('percent'), step: Type.Integer() },
      { description: 'The next chance that it ends, which grows by `step` each century' },
    ),
  }),
);

export const OnLapse = {
  ...deedListSchema(Later),
  description: 'When the concentration that sustains it fails',
};

export const Behaviour = shownWhole(
  { ...recordedEffectFields(WORDS, Later), onLapse: Type.Optional(OnLapse) },
  {
    description: 'What the effect does, besides what every condition of its kind does',
  },
);
export type Behaviour = Static<typeof Behaviour>;

export const EFFECT_CAUSES = ['mishap', 'madness', ...COMMON_CAUSES] as const;

/** Whatever lasts on a character: until its time, a cure, or the Judge's word. Each is one of the conditions. */
export interface Effect extends Readonly<Static<typeof Details>>, Readonly<Behaviour> {
  readonly number: number;
  readonly condition: ConditionKind;
  readonly cause: (typeof EFFECT_CAUSES)[number];
  readonly beganAt: number;
  readonly until: number | null;
}

/** The oldest of that kind. */
export function conditionOf({ effects }: Bearer<Effect>, kind: ConditionKind): Effect | undefined {
  return effects?.find(({ condition }) => condition === kind);
}

/** By the effect's own hooks. */
export function ranksGivenBy({ condition: source, hooks = [] }: Effect, trait: Trait): number {
  return ranksOf([{ source, hooks }], trait);
}
