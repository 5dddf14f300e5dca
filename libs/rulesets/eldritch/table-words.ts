import type { Issue } from '@leyline/kernel/public';

const MOST_SHOWN = 20;

/** What is wrong with a word that must be in one of the world's tables. */
export function wordIssues(
  word: string | undefined,
  path: string,
  what: string,
  known: readonly string[],
): Issue[] {
  if (word === undefined || known.includes(word)) return [];
  const some = known.length > MOST_SHOWN ? [...known.slice(0, MOST_SHOWN), '…'] : known;
  return [{ path, message: `is not a ${what} of this world (use ${some.join(', ')})` }];
}
