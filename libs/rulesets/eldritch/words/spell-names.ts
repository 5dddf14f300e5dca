import { hinted, Word } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';

/** A remedy is a word and no reference, since it need not be a spell of the world's list. */
export const A_SPELL = { suggests: { kind: 'spell' } };

export const spellNames = (description: string) =>
  hinted(Type.Array(Word, { maxItems: 20, description }), A_SPELL);
