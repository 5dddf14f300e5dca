export const ID_PATTERN = /^[a-z0-9][a-z0-9_-]{0,63}$/;
const ID_LENGTH = 64;
const APOSTROPHES = /['’‘ʼ`´]/g;

/** The spelling by which two words of the rules compare: "Earth’s  Maw" is `earths-maw`. */
export function wordKey(text: string): string {
  return text
    .replace(APOSTROPHES, '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
}

/** An id made from a name, leaving room for `suffix`; `fallback` stands in for a name with no Latin letters. */
export function idFromName(name: string, fallback: string, suffix = ''): string {
  const unaccented = wordKey(name).normalize('NFD').replace(/\p{M}/gu, '');
  const stem = unaccented.replace(/[^a-z0-9]+/g, '-').replace(/^-/, '');
  return (stem.slice(0, ID_LENGTH - suffix.length).replace(/-$/, '') || fallback) + suffix;
}

/** Looks up a key that a user chose. Plain indexing would find `constructor` in every record. */
export function own<T>(record: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

/** "1 point", "3 points". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${Math.abs(count) === 1 ? one : many}`;
}

const AND = new Intl.ListFormat('en-GB');

/** "Air, earth and fire". */
export function listed(items: readonly string[]): string {
  return AND.format(items);
}

/** "+2", "-1". */
export function signed(value: number): string {
  return value < 0 ? String(value) : `+${value}`;
}
