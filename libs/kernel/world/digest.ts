import { Type, type Static } from '@sinclair/typebox';

export const DIGEST_ENTRIES = 1000;

const Changes = Type.Record(Type.String(), Type.Unknown());

/** What an advance did, in brief. */
export const Digest = Type.Object({
  changes: Type.Record(Type.String(), Type.Record(Type.String(), Changes), {
    description: 'By collection and id, such as `characters.baldur.corruptionGained`',
  }),
  totals: Type.Record(Type.String(), Type.Number(), {
    description: 'Each count, summed over all who changed',
  }),
  complete: Type.Boolean({
    description: `False if a collection had more than ${DIGEST_ENTRIES} that changed`,
  }),
});
export type Digest = Static<typeof Digest>;

export const EMPTY_DIGEST: Digest = { changes: {}, totals: {}, complete: true };
