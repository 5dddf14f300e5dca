/** Those that hold, of a list written as `condition && text`. */
export function thatApply(texts: readonly (string | false)[]): string[] {
  return texts.filter((text) => text !== false);
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
