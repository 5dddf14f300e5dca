const REDACTED = '[redacted]';

/** The shortest operator key. Whatever starts like the key is taken for it, so one that was cut short is too. */
const KEY_PREFIX = 16;

/** The value of a field that is named like a credential, however it is quoted, and even if its quote never closes. */
const NAMED_SECRET =
  /((?:token|authorization|password|secret)[\\"']{0,8}\s{0,8}[:=]\s{0,8})(?:"(?:\\.|[^"\\])*"?|(?:bearer +)?[^\s,}]+)/gi;
const BEARER = /(bearer\s+)[^\s"]+/gi;
/** A whole token anywhere, and a part of one where it starts a word: `valley_of_the_kings` is no token. */
const TOKEN = /ley_[\w-]{43,}|(?<![a-z])ley_[\w-]+/g;
/** Some encoders write even a letter as an escape. */
const ESCAPED_LETTER = /\\u00(2d|3\d|[46][1-9a-f]|[57][\da]|5f)/gi;
/** Long enough to be the shortest operator key in Base64. */
const ENCODED = /[\w+/-]{22,}={0,2}/g;

/** What a run of characters would say in Base64 or hexadecimal, wherever in it the encoding begins. */
function decodings(run: string): string[] {
  return [0, 1, 2, 3].flatMap((skip) =>
    (['base64', 'hex'] as const).map((encoding) => Buffer.from(run.slice(skip), encoding).toString('latin1')),
  );
}

function literally(text: string): string {
  return text.replace(/[^\w]/g, '\\$&');
}

/** Takes credentials out of text that may be anything: it works on characters, as broken JSON has no fields. */
export class Redactor {
  private readonly operatorKey: RegExp;

  constructor(operatorKey: string) {
    // Any character of the key may have been escaped on its way into JSON.
    const spellings = Array.from(operatorKey.slice(0, KEY_PREFIX), (character) => {
      const code = character.charCodeAt(0).toString(16).padStart(4, '0');
      return `(?:\\\\{0,3}${literally(character)}|\\\\u${code})`;
    });
    this.operatorKey = new RegExp(`${spellings.join('')}\\S*`, 'gi');
  }

  redact(text: string): string {
    return this.redactPlain(text).replace(ENCODED, (run) =>
      decodings(run).some((decoded) => this.redactPlain(decoded).includes(REDACTED)) ? REDACTED : run,
    );
  }

  private redactPlain(text: string): string {
    return (
      text
        // UTF-16 passes for UTF-8 with a NUL beside each letter.
        .replaceAll('\0', '')
        .replace(ESCAPED_LETTER, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
        // The key goes before the fields, as it may hold the very characters that end one.
        .replace(this.operatorKey, REDACTED)
        .replace(NAMED_SECRET, `$1"${REDACTED}"`)
        .replace(BEARER, `$1${REDACTED}`)
        .replace(TOKEN, REDACTED)
    );
  }
}
