import { Word } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';

export const MOST_OPTIONS = 24;

/** Which forms of a spell one of its `effects` belongs to. */
export const SCOPE = {
  options: Type.Optional(
    Type.Array(Word, {
      maxItems: MOST_OPTIONS,
      description: 'Only with these of its choice; by default, any',
    }),
  ),
  reversed: Type.Optional(Type.Boolean({ description: 'It belongs to the reverse, and not to the spell' })),
};
