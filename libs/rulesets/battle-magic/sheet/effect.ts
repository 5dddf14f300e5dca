import {
  AnyCharacter,
  idOf,
  nullable,
  oneOf,
  pickFields,
  quantity,
  shownWhole,
} from '@leyline/kernel/public';
import { dueAt, type Effect, type LaidEffect } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { BASICS, Upkeep } from '../spells/spell.js';
import type { TextsCondition } from '../vocabulary.js';

export const MOST_WORKINGS = 50;

export const ELEMENTS = ['air', 'earth', 'fire', 'water'] as const;
export const ELEMENTALS = [...ELEMENTS, 'djinn', 'efreet'] as const;
export type Elemental = (typeof ELEMENTALS)[number];

export const PHASES = [
  'delayed',
  'active',
  // Darkness, as it falls and as it lifts.
  'gathering',
  'dim',
  'dark',
  'lingering',
  'lifting',
  // An elemental that attacks its conjurer, or the nearest figure.
  'hostile',
  'rampaging',
  // A cloudkill left alone.
  'drifting',
] as const;
export type Phase = (typeof PHASES)[number];

/** A gradual spell falls and lifts by steps of one turn. */
export const NEXT_PHASE: Partial<Record<Phase, Phase>> = {
  gathering: 'dim',
  dim: 'dark',
  lingering: 'lifting',
};

const progress = {
  element: nullable(oneOf(ELEMENTALS)),
  phase: oneOf(PHASES),
  until: nullable(quantity('moment'), { description: 'When this phase ends by itself' }),
  subjects: Type.Optional(
    Type.Array(idOf(AnyCharacter), { description: 'Those whom the character cast it on' }),
  ),
};

/** One of a sheet's `effects`: a spell of its own, or another's that it bears. */
export const EffectView = Type.Object({ ...BASICS.LaidEffectView.properties, ...progress });

/** A spell of the character's own that is about to take effect, or has and lasts. */
export const WorkingRecord = shownWhole({
  ...Type.Pick(EffectView, ['number', 'spell', 'dismissible']).properties,
  caster: Type.Optional(idOf(AnyCharacter)),
  ...progress,
  daylight: Type.Optional(Type.Boolean({ description: 'In which its subjects save' })),
  ...Upkeep.properties,
});
export type WorkingRecord = Static<typeof WorkingRecord>;

/** The step that takes a working to its next phase. */
export interface Advance {
  readonly kind: 'advance';
}

/** As the sheet holds it: a phase that leads to another is a step of its course, and not its end. */
export interface Working extends Effect<Advance>, Omit<WorkingRecord, keyof Effect | 'caster'> {
  readonly spell: string;
  readonly caster: string;
}

export function recordOf(working: Working): WorkingRecord {
  return { ...pickFields(WorkingRecord, working), until: dueAt(working) };
}

/** A condition that a rule of the text has brought, and no spell. */
export interface Imposed extends Effect {
  readonly condition: TextsCondition;
  readonly until: number;
}

export const LOSSES = ['counterspell', 'corruption'] as const;

/** A spell that is out of the caster's memory. */
export interface Loss extends Effect {
  readonly lost: string;
  readonly until: number;
  readonly cause: (typeof LOSSES)[number];
}

export type Borne = Working | LaidEffect | Imposed | Loss;

export const isWorking = (effect: Borne): effect is Working => 'phase' in effect;
export const isLoss = (effect: Borne): effect is Loss => 'lost' in effect;
export const isImposed = (effect: Borne): effect is Imposed => effect.spell === undefined && !isLoss(effect);
