import type { DieDescription, WorldEvent } from '@leyline/client';
import { at, listAt } from '../schema/json.js';

export interface Unused {
  readonly title: string;
  readonly faces: readonly unknown[];
}

/** The real dice that no event records. */
export function unusedOf(
  dice: readonly Pick<DieDescription, 'purpose' | 'title'>[],
  rolls: unknown,
  events: readonly Pick<WorldEvent, 'data'>[],
): Unused[] {
  const used = events.flatMap(({ data }) => listAt(data, 'dice')).filter((die) => at(die, 'given') === true);
  return dice.flatMap(({ purpose, title }) => {
    const faces = [...listAt(rolls, purpose)];
    for (const die of used.filter((each) => at(each, 'purpose') === purpose)) {
      const index = faces.indexOf(at(die, 'face'));
      if (index >= 0) faces.splice(index, 1);
    }
    return faces.length > 0 ? { title, faces } : [];
  });
}
