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

const INITIALS = /\b(str|int|wis|dex|con|cha|dc|cr|hp|xp|ac)\b/g;

/** A name of the API, such as `maxHitPoints`, `PlanRitual` or `magical-healing`, as it is said within a sentence. */
export function inWords(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[-_]+/g, ' ')
    .toLowerCase()
    .replace(INITIALS, (initials) => initials.toUpperCase());
}

/** "A fetish", "an oil". */
export function withArticle(noun: string): string {
  return `${/^[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;
}
