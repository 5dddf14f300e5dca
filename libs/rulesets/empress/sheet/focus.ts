import { hinted, idOf, nullable, quantity, shownWhole } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Spell } from '../spells/spell.js';

export const SQUARE_INCHES_A_LEVEL = 4;
const CAPACITY_PER_LEVEL = 3;

export const StoredSpell = shownWhole({
  spell: idOf(Spell),
  level: Type.Integer({ description: 'The capacity that it fills' }),
  power: Type.Integer(),
  casterLevel: Type.Integer(),
});
export type StoredSpell = Static<typeof StoredSpell>;

export const Focus = Type.Object({
  name: Type.String(),
  surface: quantity('square inches', { description: 'In square inches' }),
  capacity: Type.Integer({ description: 'In spell levels' }),
  spells: Type.Array(StoredSpell),
  inContact: Type.Boolean(),
  sealed: Type.Boolean({ description: 'The work was left too long, and its capacity can never grow' }),
  pausedAt: hinted(
    nullable(quantity('moment'), { description: 'When the work on it stopped. Null while it goes on' }),
    { title: 'Paused' },
  ),
});
export type Focus = Static<typeof Focus>;

export function roomIn({ capacity, spells }: Focus): number {
  return capacity - spells.reduce((filled, { level }) => filled + level, 0);
}

export function capacityAllowed({
  tradition,
  level,
}: {
  readonly tradition: string;
  readonly level: number;
}): number {
  return tradition === 'sorcerer' ? CAPACITY_PER_LEVEL * level : 0;
}
