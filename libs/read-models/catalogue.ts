import { streamOf, type Ruleset, type Snapshot } from '@leyline/kernel';

/** What every read model of a ruleset starts with. */
export function catalogueOf({ models }: Ruleset): Snapshot[] {
  return [...models.values()].flatMap(({ kind, catalogue }) =>
    [...catalogue].map(([id, state]) => ({ stream: streamOf(kind, id), version: 0, state })),
  );
}
