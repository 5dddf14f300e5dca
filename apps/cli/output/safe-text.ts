/** What a terminal would obey instead of showing: controls, line separators, and overrides of direction. */
const OBEYED = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu;

function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** One line that a terminal only shows. The escapes are JSON's, so a line of JSON keeps its meaning. */
export function safe(text: string): string {
  return text.replace(OBEYED, escape);
}

export function safeLines(text: string): string {
  return text.split(/\r?\n/).map(safe).join('\n');
}
