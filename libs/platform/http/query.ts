import {
  invalid,
  isList,
  isRecord,
  ownValue,
  readBody,
  schemaOf,
  type BodyClass,
  type Issue,
  type Refusal,
} from '@leyline/kernel';

/** The parameters, or the body, of a route that takes none. */
export class Nothing {}

/** A list may be given with commas, by repeating its name, or both. Any other parameter takes one value. */
export function readQuery<Query extends object>(type: BodyClass<Query>, query: unknown): Query | Refusal {
  const given = Object.entries(isRecord(query) ? query : {});
  if (given.length === 0) return readBody(type, {});
  const { properties } = schemaOf(type);
  const issues = given.flatMap(([name, value]): Issue[] => {
    const path = name.slice(0, 80).toWellFormed() || '""';
    const schema = ownValue(properties, name);
    if (!schema) {
      const taken = Object.keys(properties).join(', ') || 'none';
      return [{ path, message: `is not a query parameter of this route, which takes ${taken}` }];
    }
    return isList(value) && schema.type !== 'array'
      ? [{ path, message: 'is given twice, and takes one value' }]
      : [];
  });
  if (issues.length > 0) return invalid(issues);
  const joined = given.map(([name, value]) => [name, isList(value) ? value.join(',') : value] as const);
  return readBody(type, Object.fromEntries(joined));
}
