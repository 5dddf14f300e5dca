import { invalidField, type Refusal } from '@leyline/kernel';

export const LARGEST_BODY = 2 ** 20;

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function parseJson(bytes: Uint8Array): { json: unknown } | Refusal {
  try {
    return { json: JSON.parse(utf8.decode(bytes)) };
  } catch (error) {
    // The parser's own message quotes the text, which may hold a credential.
    const [place = ''] = / at position \d+/.exec(String(error)) ?? [];
    return invalidField(
      '',
      error instanceof SyntaxError ? `is not valid JSON${place}` : 'is not valid UTF-8',
    );
  }
}
