import { namingOf, type Lineage, type Naming } from '@leyline/kernel';
import type { WorldLog } from '@leyline/store';
import { remembering } from './remembering.js';

/** The name of what has an id today, and its lineage if the id may once have meant something else. */
interface Bearer {
  readonly named: Naming | undefined;
  readonly lineage: Lineage | undefined;
}

export type NameLookup = (streams: readonly string[]) => Promise<Map<string, Bearer>>;

/** Looks each up once. It keeps so little of each that it can serve all the pages of a chronicle. */
export function nameLookupIn(log: WorldLog): NameLookup {
  return remembering<string, Bearer>(async (streams) => {
    const loaded = await log.load(streams);
    // Asked afresh and afterwards, so that it knows of every undo that came before those states.
    const lineages = await log.shutLineages(streams);
    return new Map(
      loaded.map(({ entry: { stream, state } }) => [
        stream,
        { named: state && namingOf(state), lineage: lineages.get(stream) },
      ]),
    );
  });
}
