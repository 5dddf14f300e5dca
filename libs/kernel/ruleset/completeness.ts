import { isList, isRecord } from '../records.js';

/** By the name of each list in a definition: the members without which one of its items could not even be looked at. */
const NEEDED = {
  aggregates: ['kind', 'audience', 'reducers'],
  commands: ['name', 'body', 'result'],
  tables: ['id'],
  reducers: ['event'],
};

function gapsIn(holder: object, list: keyof typeof NEEDED, prefix = ''): string[] {
  const items: unknown = Reflect.get(holder, list);
  if (!isList(items)) return [`${prefix}${list} must be a list`];
  return items.flatMap((item, index) => {
    const path = `${prefix}${list}[${index}]`;
    if (!isRecord(item)) return `${path} is ${String(item)}`;
    const lacking = NEEDED[list].filter((member) => item[member] === undefined);
    if (lacking.length > 0) return lacking.map((member) => `${path} has no ${member}`);
    return list === 'aggregates' ? gapsIn(item, 'reducers', `${path}.`) : [];
  });
}

/** Plain JavaScript may leave out what the types require. */
export function assertComplete(definition: object): void {
  const gaps = (['aggregates', 'commands', 'tables'] as const).flatMap((list) => gapsIn(definition, list));
  if (gaps.length > 0) throw new TypeError(`A ruleset is incomplete: ${gaps.join('; ')}.`);
}
