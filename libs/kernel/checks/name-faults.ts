/** Names go into routes, streams, headers, OpenAPI and generated types as they are. */
const FORMS = {
  id: [/^[a-z][a-z0-9_-]{0,63}$/, 'up to 64 of a-z, 0-9, "_" and "-", starting with a letter'],
  type: [/^[A-Z][A-Za-z0-9]{0,63}$/, 'up to 64 letters and digits, starting with a capital'],
  field: [/^[A-Za-z][\w-]{0,63}$/, 'up to 64 letters, digits, "_" and "-", starting with a letter'],
} as const;

export function nameFaults(what: string, name: unknown, form: keyof typeof FORMS): string[] {
  const [pattern, expected] = FORMS[form];
  return typeof name === 'string' && pattern.test(name)
    ? []
    : [`${what} ${JSON.stringify(name)} must be ${expected}.`];
}

export function repeated(names: readonly string[]): string[] {
  return [...new Set(names.filter((name, index) => names.indexOf(name) !== index))];
}

export function isText(value: unknown): boolean {
  return typeof value === 'string' && value.trim() !== '';
}

/** Each of these members of a part must be a function, and not an async one. */
export function functionFaults(what: string, part: object, names: readonly string[]): string[] {
  return names.flatMap((name) => {
    const member: unknown = Reflect.get(part, name);
    if (typeof member !== 'function') return `${what} has no ${name} function.`;
    return member.constructor.name === 'AsyncFunction'
      ? `${what} has an async ${name}, and no rule may be async.`
      : [];
  });
}
