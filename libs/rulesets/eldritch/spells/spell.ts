import { kind, type Entity } from '@leyline/kernel/public';
import { HIGHEST_CEREMONY } from '../words/magic.js';
import type { Doing } from './doing/doing.js';
import type { ListedSpell } from './list/index.js';

export const HIGHEST_RITUAL = 9;

export interface Spell
  extends
    Entity,
    Readonly<Doing>,
    Pick<ListedSpell, 'name' | 'shade' | 'shadeLabelled' | 'types' | 'labelledTypes'> {
  readonly level: number;
  /** From the book's list, and not this world's own. */
  readonly listed: boolean;
}

export const Spell = kind<Spell>('spell');

export function isRitual({ level }: { readonly level: number }): boolean {
  return level > HIGHEST_CEREMONY;
}

export function isReversible({ effects }: Spell): boolean {
  return effects.some(({ reversed }) => reversed);
}

export const FINDS_PLACES = 'finds-places';

export function findsPlaces({ effects }: Spell): boolean {
  return effects.some(({ kind }) => kind === 'find-place');
}
