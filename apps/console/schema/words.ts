const INITIALS = /\b(str|int|wis|dex|con|cha|dc|cr|hp|xp|ac)\b/g;

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `stigmaThreshold`, `PerformCeremony` or `implements-lost`, as a person would write it. */
export function inWords(name: string): string {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[-_]+/g, ' ')
    .toLowerCase();
  return capitalized(words.replace(INITIALS, (initials) => initials.toUpperCase()));
}

/** Text as it compares: whatever its letter case, its spacing and its kind of apostrophe. */
export function comparable(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/[’‘]/g, "'").replace(/\s+/g, ' ').trim();
}

const lowered = (name: string) =>
  inWords(name.replaceAll('.', ' ')).replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase());

/** A description from a schema, which was written for programmers, with fields, commands and values as on the screen. */
export function plain(description: string): string {
  return description
    .replace(/`?\{\}`?/g, 'An empty list')
    .replace(/`?\bnull\b`?/g, 'none')
    .replace(/(?<=[Bb]y default, )(true|false)\b/g, (flag) => (flag === 'true' ? 'yes' : 'no'))
    .replace(/\bNull\b/g, 'None')
    .replace(/(?<=table )`([\w-]+)`/g, (_, name: string) => `“${inWords(name)}”`)
    .replace(/`([a-z][\w.-]*)`/g, (_, name: string) => lowered(name))
    .replaceAll('`', '')
    .replace(/\b[a-z]+(?:[A-Z][a-z]+)+\b/g, lowered)
    .replace(/\b(?:[A-Z][a-z]+){2,}\b/g, (name) => `“${inWords(name)}”`);
}

/** What a description says of its field in itself, and what it says comes of leaving the field out. */
export function splitAtDefault(description = ''): [about: string, byDefault?: string] {
  const [about = '', byDefault] = description.split(/(?:^|[.;,] )by default,? (.*)/i);
  return [about, byDefault];
}

/** As `plain`, with each field or command that it names called by its title. */
export function worded(text: string, titles: ReadonlyMap<string, string>): string {
  const titled = (whole: string, quoted: string | undefined) => {
    const title = titles.get(quoted ?? whole);
    return title === undefined ? whole : `“${title}”`;
  };
  return plain(text.replace(/(?<!table )`(\w+)`|\b[A-Za-z][a-z]+(?:[A-Z][a-z]+)+\b/g, titled));
}

export function figure(number: number): string {
  return number.toLocaleString('en', { maximumFractionDigits: 2 }).replace('-', '−');
}

export function signed(number: number): string {
  return number > 0 ? `+${figure(number)}` : figure(number);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${figure(count)} ${count === 1 ? one : many}`;
}

/** A chance that is slight, or nearly sure, never reads as 0% or 100%. */
export function percent(chance: number): string {
  if (chance > 0 && chance < 0.001) return '<0.1%';
  if (chance < 1 && chance > 0.999) return '>99.9%';
  return chance.toLocaleString('en', { style: 'percent', maximumFractionDigits: 1 });
}
