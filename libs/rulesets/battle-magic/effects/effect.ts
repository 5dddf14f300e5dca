import { idOf, nullable, objectShowing, oneOf } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Spell } from '../spells/spell.js';

export const MOST_EFFECTS = 50;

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

/** A spell that is about to take effect, or has and lasts. */
export const Effect = objectShowing(['number', 'spell', 'element', 'phase', 'until', 'dismissible'], {
  number: Type.Integer({ description: 'Tells it from the character’s others' }),
  spell: idOf(Spell),
  element: nullable(oneOf(ELEMENTALS)),
  phase: oneOf(PHASES),
  until: nullable(Type.Integer(), { description: 'When this phase ends by itself' }),
  dismissible: Type.Boolean(),
});
export type Effect = Static<typeof Effect>;
