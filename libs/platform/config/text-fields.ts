import { field, type FieldType } from '@leyline/kernel';

// Variables and query parameters arrive as text. What does not convert is left to fail validation.

function fromText(type: FieldType, convert: (text: string) => unknown): FieldType {
  return {
    ...type,
    read: (value, path, issues) => {
      const converted = typeof value === 'string' ? convert(value) : value;
      return type.read ? type.read(converted, path, issues) : converted;
    },
  };
}

export function wholeText(min: number, max = Number.MAX_SAFE_INTEGER): FieldType {
  return fromText(field.integer(min, max), (text) => (/^-?\d+$/.test(text) ? Number(text) : text));
}

export const flagText = fromText(field.flag, (text) =>
  /^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : text,
);

export function commaSeparated(item: FieldType, most = 100): FieldType {
  return fromText(field.listOf(item, most, 1), (text) =>
    text
      .split(',')
      .map((each) => each.trim())
      .filter(Boolean),
  );
}
