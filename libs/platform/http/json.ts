import { invalidField, repeatedKeyIn, type Refusal } from '@leyline/kernel';

export const LARGEST_BODY = 2 ** 20;

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function parseJson(bytes: Uint8Array): { json: unknown } | Refusal {
  try {
    const text = utf8.decode(bytes);
    const json: unknown = JSON.parse(text);
    const repeated = repeatedKeyIn(text, json);
    return repeated === undefined ? { json } : invalidField(repeated, 'is given twice');
  } catch (error) {
    // The parser's own message quotes the text, which may hold a credential.
    const [place = ''] = / at position \d+/.exec(String(error)) ?? [];
    return invalidField(
      '',
      error instanceof SyntaxError ? `is not valid JSON${place}` : 'is not valid UTF-8',
    );
  }
}
