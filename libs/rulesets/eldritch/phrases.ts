/** A word of the rules as a sentence has it: `frightening-to-beasts` is "frightening to beasts". */
export function spoken(word: string): string {
  return word.replace(/[-\s]+/g, ' ');
}

/** The Judge's reason, to end a sentence with. */
export function because(reason: string | undefined): string {
  return reason === undefined ? '' : ` (${reason})`;
}
