/** What any part of the game may give as the cause of corruption, stigma, a wound or a condition. */
export const COMMON_CAUSES = ['spell', 'item', 'research', 'ritual', 'sacrifice', 'place', 'judge'] as const;

const SOURCES = new Map([
  ['item', ' from an item'],
  ['research', ' from magic research'],
  ['ritual', ' from a ritual'],
  ['sacrifice', ' from a blood sacrifice'],
  ['place', ' from a place of power'],
]);

/** The words for a cause that came with no spell to name. */
export function fromCause(cause: string): string {
  return SOURCES.get(cause) ?? '';
}
