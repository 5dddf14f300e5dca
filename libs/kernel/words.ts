import anyAscii from 'any-ascii';

export const ID_PATTERN = /^[a-z0-9][a-z0-9_-]{0,63}$/;
const ID_LENGTH = 64;
const APOSTROPHES = /['’‘‛ʼʹ′`´]/g;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** Most words and names are one of these, and so need none of the slow steps for other text. */
const PLAIN_KEY = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;
const PLAIN_NAME = /^[A-Za-z0-9]+(?:[ -][A-Za-z0-9]+)*$/;

/** The spelling by which two words of the rules compare: "Earth’s  Maw" is `earths-maw`. */
export function wordKey(text: string): string {
  if (PLAIN_KEY.test(text)) return text;
  return text
    .replace(APOSTROPHES, '')
    .replace(INVISIBLE, '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
}

/** A name without what a reader overlooks: encoding, invisible characters, and the style of spaces, quotes and dashes. */
export function plainName(name: string): string {
  return name
    .replace(APOSTROPHES, "'")
    .replace(INVISIBLE, '')
    .normalize('NFKC')
    .replace(/[“”„‟«»]|′′|''/g, '"')
    .replace(/\p{Dash}/gu, '-')
    .replace(/[\s\u2800]+/g, ' ')
    .trim();
}

/** Cyrillic and Greek letters that, as capitals at least, are drawn as the Latin ones below them. */
const LOOK_ALIKES = 'авекмнорстухіјѕαβεζηικμνορτυχ';
const LATIN_FORMS = 'abekmhopctyxijsabezhikmnoptyx';
const LOOK_ALIKE = new RegExp(`[${LOOK_ALIKES}]`, 'g');

/** The same for names that look the same, in any letter case. Accents tell names apart: Zoë is not Zoe. */
export function nameKey(name: string): string {
  if (PLAIN_NAME.test(name)) return name.toLowerCase();
  // By way of capitals, ß is ss.
  return plainName(name)
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .normalize()
    .replace(LOOK_ALIKE, (letter) => LATIN_FORMS.charAt(LOOK_ALIKES.indexOf(letter)));
}

/** An id made from a name in any script, leaving room for `suffix`; `fallback` stands in for a name of signs alone. */
export function idFromName(name: string, fallback: string, suffix = ''): string {
  const stem = wordKey(anyAscii(wordKey(name)));
  return (stem.slice(0, ID_LENGTH - suffix.length).replace(/-$/, '') || fallback) + suffix;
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
