import { isErased } from '../activity/erase-character.js';
import { AnyCharacter } from '../activity/participation.js';
import { ERASED, freeTextIn, placeholderNumber } from '../free-text.js';
import { streamOf } from '../kind.js';
import { inWords } from '../phrases.js';
import { refuse, type Refusal } from '../refusal.js';
import { describedBody } from '../ruleset/described.js';
import type { Ruleset } from '../ruleset/ruleset.js';
import type { Archive } from './archive.js';
import type { Decision } from './decision.js';
import { Windows } from './windows.js';

/** A retcon may not write into the past of an erased character any text that the erasure would have taken out. */
export async function checkNothingRestored(
  replaced: readonly Decision[],
  ruleset: Ruleset,
  archive: Archive,
): Promise<Refusal | undefined> {
  const windows = new Windows(ruleset, archive);
  for (const { replacement, entry: old } of replaced) {
    if (!replacement?.entry || replacement.path === undefined) continue;
    const kept = old ? freeTextIn(describedBody(old, ruleset)).map(({ text }) => text) : [];
    for (const { text, field, about } of freeTextIn(
      describedBody({ ...replacement.entry, result: old?.result }, ruleset),
    )) {
      if (about === undefined || placeholderNumber(text) !== undefined || kept.includes(text)) continue;
      const [window] = await windows.of([streamOf(AnyCharacter, about)], Infinity, Infinity);
      if (!isErased(window?.before.state)) continue;
      return refuse(
        'erased',
        `The ${inWords(field.replaceAll('.', ' '))} is text about a character who has been erased. Write "${ERASED}" for any text, and give no labels.`,
        { part: replacement.path },
      );
    }
  }
  return undefined;
}
