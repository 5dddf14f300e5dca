/** A word of the rules as a sentence has it: `frightening-to-beasts` is "frightening to beasts". */
export function spoken(word: string): string {
  return word.replace(/[-\s]+/g, ' ');
}
