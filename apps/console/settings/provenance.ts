import type { TableDescription } from '@leyline/client';
import { inWords } from '../schema/words.js';

const PROVENANCES = new Map([
  ['printed', 'As printed'],
  ['derived', 'Derived from the text'],
  ['public', 'From another source'],
  ['house', 'A house default'],
]);

export function provenanceOf({ provenance }: TableDescription): string {
  return PROVENANCES.get(provenance) ?? inWords(provenance);
}
