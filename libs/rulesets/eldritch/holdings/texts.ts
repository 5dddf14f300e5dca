import type { Character } from '../characters/character.js';
import type { AnySpell } from '../words/magic.js';

export const TEXT_SOURCES = ['spell-book', 'codex', 'scroll', 'teacher', 'advancement'] as const;

/** Something to learn a spell from. A codex with no tradition is of the reader's own. */
export interface Text {
  readonly source: (typeof TEXT_SOURCES)[number];
  readonly tradition?: string;
}

export function textsHeld(character: Character, { id }: AnySpell): Text[] {
  const { spellBooks = [], codices, foreignCodices = [], scrolls = [] } = character;
  const texts: Text[] = [];
  if (spellBooks.includes(id)) texts.push({ source: 'spell-book' });
  if (codices.includes(id)) texts.push({ source: 'codex' });
  for (const { spell, tradition } of foreignCodices)
    if (spell === id) texts.push({ source: 'codex', tradition });
  if (scrolls.includes(id)) texts.push({ source: 'scroll' });
  return texts;
}

/** Whether the reader must first spend a week turning it into their own kind of magic. */
export function needsTranslation({ kind, traditions }: Character, { source, tradition }: Text): boolean {
  if (source === 'spell-book') return kind === 'ceremonialist';
  if (source !== 'codex') return false;
  return tradition === undefined
    ? kind !== 'ceremonialist' && traditions.length === 0
    : !traditions.includes(tradition);
}

/** Only a codex of one's own tradition can be performed from. */
export function holdsOwnCodex(character: Character, spell: AnySpell): boolean {
  return textsHeld(character, spell).some(
    (text) => text.source === 'codex' && !needsTranslation(character, text),
  );
}
