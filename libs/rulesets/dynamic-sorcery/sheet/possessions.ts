import type { Numbered, RuleContext } from '@leyline/kernel/public';
import { Character } from './character.js';

/** A vessel or a source. Its id is its kind and a number, such as `fetish-3`. */
interface Possession {
  readonly id: string;
  readonly kind: string;
}

const SERIES = 'possession';

const numberOf = ({ id, kind }: Possession) => Number(id.slice(kind.length + 1));

export function nextId({ id, acquired }: Character, kind: string, world: RuleContext): string {
  return `${kind}-${world.newNumber(Character, id, { series: SERIES, number: acquired + 1, what: kind })}`;
}

/** For reducers. */
export function acquiring(character: Character, possession: Possession): Character {
  return { ...character, acquired: Math.max(character.acquired, numberOf(possession)) };
}

export function numberedPossessions({ vessels, sources }: Character): Numbered[] {
  return [...vessels, ...sources].map((each) => ({
    series: SERIES,
    number: numberOf(each),
    what: each.kind,
  }));
}
