import { capitalized } from '@leyline/kernel';
import type { RouteSpec } from '../http/route.js';

/** `read-model` is `ReadModel`. */
export function pascalCase(text: string): string {
  return text
    .split(/[^a-z\d]+/i)
    .map(capitalized)
    .join('');
}

export function singular(word: string): string {
  if (/(series|does)$/i.test(word)) return word;
  return word.replace(/ies$/, 'y').replace(/(?<=ch|sh|ss|x)es$|(?<![su])s$/, '');
}

/** Hands out each name once. Letter case does not set two apart, as a generator makes a file of each. */
export class UniqueNames {
  private readonly taken = new Set<string>();

  take(wanted: string): string {
    let name = wanted;
    for (let number = 2; this.taken.has(name.toLowerCase()); number++) name = `${wanted}${number}`;
    this.taken.add(name.toLowerCase());
    return name;
  }
}

const VERBS = { GET: 'get', POST: 'create', PATCH: 'update', DELETE: 'delete' };

/** Such as `listCharacters`, `getCharacter`, `createToken` or `rotateToken`, unless the route has a name of its own. */
export function operationIdOf({ name, method, path, answers }: RouteSpec): string {
  if (name !== undefined) return name;
  const parts = path.replace(/^(\/v1)?\/(worlds\/:world\/)?/, '').split('/');
  const words = parts.flatMap((part, index) =>
    part.startsWith(':') ? [] : pascalCase(parts[index + 1]?.startsWith(':') ? singular(part) : part),
  );
  const all = words.join('');
  const [first, ...others] = words;
  if (method === 'GET' && answers[200]?.type === 'object' && 'items' in Object(answers[200].properties))
    return `list${all}`;
  if (method !== 'POST') return VERBS[method] + all;
  if (first === 'Commands') return `send${others.join('')}`;
  if (first === 'Odds') return `oddsOf${others.join('')}`;
  if (first === 'Previews') return `preview${others.join('')}`;
  // What ends in no plural ends in an action.
  const isAction = others.length > 0 && singular(all) === all;
  return isAction ? `${parts.at(-1) ?? ''}${words.slice(0, -1).join('')}` : VERBS.POST + singular(all);
}
