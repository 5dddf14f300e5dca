/** A text, with its colon if it is a key; or what opens, closes or divides a list or an object. */
const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[[\]{},]/g;

/** The colon of each key, and any inside a text that looks like one. */
function mostKeysIn(json: string): number {
  let count = 0;
  for (let at = json.indexOf(':'); at >= 0; at = json.indexOf(':', at + 1))
    if (json.charAt(at - 1) <= '"') count++;
  return count;
}

function keysKept(parsed: unknown): number {
  let count = 0;
  for (const unseen = [parsed]; unseen.length > 0;) {
    const next = unseen.pop();
    if (typeof next !== 'object' || next === null) continue;
    const values: unknown[] = Object.values(next);
    if (!Array.isArray(next)) count += values.length;
    for (const value of values) if (typeof value === 'object') unseen.push(value);
  }
  return count;
}

/** The path of the first key that an object of valid JSON has twice. `JSON.parse` keeps the last in silence. */
export function repeatedKeyIn(json: string, parsed: unknown = JSON.parse(json)): string | undefined {
  if (keysKept(parsed) === mostKeysIn(json)) return undefined;
  const open: { at: string | number; keys?: Set<string> }[] = [];
  for (const [token, text = '', colon] of json.matchAll(TOKEN)) {
    const inner = open.at(-1);
    if (token === '[' || token === '{') open.push({ at: token === '[' ? 0 : '' });
    else if (token === ']' || token === '}') open.pop();
    else if (token === ',' && typeof inner?.at === 'number') inner.at++;
    else if (colon && inner) {
      inner.at = text.includes('\\') ? String(JSON.parse(text)) : text.slice(1, -1);
      inner.keys ??= new Set();
      if (inner.keys.has(inner.at))
        return open
          .map(({ at }) => at)
          .join('.')
          .slice(0, 200)
          .toWellFormed();
      inner.keys.add(inner.at);
    }
  }
  return undefined;
}
