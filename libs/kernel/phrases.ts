/** Those that hold, of a list written as `condition && text`. */
export function thatApply(texts: readonly (string | false)[]): string[] {
  return texts.filter((text) => text !== false);
}

/** A remark to end a sentence with, such as a reason, which most readers are not given. */
export function because(reason: string | undefined): string {
  return reason === undefined ? '' : ` (${reason})`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
