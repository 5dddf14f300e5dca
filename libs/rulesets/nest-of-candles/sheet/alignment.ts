import { field, objectShowing, oneOf } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { withSynonyms } from '../fields.js';
import { Abilities } from '../terms/abilities.js';

/** The grid of three by three, row by row: morals down, ethics across. */
export const ALIGNMENTS = [
  'lawful-good',
  'neutral-good',
  'chaotic-good',
  'lawful-neutral',
  'neutral',
  'chaotic-neutral',
  'lawful-evil',
  'neutral-evil',
  'chaotic-evil',
] as const;
export type Alignment = (typeof ALIGNMENTS)[number];

export const alignmentWord = withSynonyms(field.word(ALIGNMENTS), {
  'true-neutral': 'neutral',
  'neutral-neutral': 'neutral',
});

export function notchesBetween(from: Alignment, to: Alignment): number {
  const ethics = (alignment: Alignment) => ALIGNMENTS.indexOf(alignment) % 3;
  const morals = (alignment: Alignment) => Math.floor(ALIGNMENTS.indexOf(alignment) / 3);
  return Math.abs(ethics(from) - ethics(to)) + Math.abs(morals(from) - morals(to));
}

export const Drain = Type.Partial(Abilities, { description: 'Points lost until the next level' });

export const Quest = objectShowing(['alignment', 'description'], {
  alignment: oneOf(ALIGNMENTS),
  description: Type.String(),
});

export type Quest = Static<typeof Quest>;
