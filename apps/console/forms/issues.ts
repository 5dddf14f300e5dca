import { isRefusal, type Issue, type Schema } from '@leyline/client';
import { reasonFor } from '../parts/refusal-words.js';
import { fieldOf, fieldsOf, itemsOf, REFERS_TO, valuesOf, withoutNull } from '../schema/shapes.js';
import { titleOfField, titleOfWord, titlesIn } from '../schema/titles.js';
import { figure, worded } from '../schema/words.js';
import { writeNumber } from './numbers.js';

/** The refusals of every ruleset that are mended in one field: the first of these that the form has. */
const MENDED_IN = new Map([
  ['already-exists', ['id', 'name']],
  ['time-reversed', ['to']],
]);

interface Subject {
  readonly title: string;
  readonly schema: Schema;
}

/** An item of a list, or an entry of a map, goes by what holds it. */
function subjectAt(form: Schema, path: string): Subject {
  const step = ({ title, schema }: Subject, key: string): Subject => {
    if (schema.type === 'array') return { title, schema: itemsOf(schema) };
    const field = withoutNull(fieldOf(schema, key));
    return { title: valuesOf(schema) || /^\d+$/.test(key) ? title : titleOfField(key, field), schema: field };
  };
  return path.split('.').filter(Boolean).reduce(step, { title: 'The form', schema: form });
}

/** The server says what JSON a field takes, where a form has a control that shows it. */
function complaintOf(message: string, schema: Schema): string {
  const [, words] = /^must be one of (?:the table [\w-]+: )?([\w-]+(?:, [\w-]+)*)$/.exec(message) ?? [];
  if (words)
    return `must be one of ${words
      .split(', ')
      .map((word) => titleOfWord(word, schema))
      .join(', ')}`;
  if (/^must be an id:/.test(message))
    return schema[REFERS_TO]
      ? 'must be chosen from the list'
      : 'may have only small letters, digits and hyphens, 64 at most';
  const { minimum, maximum, 'x-unit': unit } = schema;
  if (
    unit === 'span' &&
    minimum !== undefined &&
    maximum !== undefined &&
    message.startsWith('must be a whole')
  )
    return `must be from ${writeNumber(minimum, schema)} to ${writeNumber(maximum, schema)}`;
  return message
    .replace(/^(is required|cannot be cleared): .*/, '$1')
    .replace(/^must be (?:a list|an object) of ((?:up|\d+) to \d+).*/, 'takes $1 entries')
    .replace(/^must be a whole number of seconds, or .*/, 'must be a length of time')
    .replace(/^must be a label’s name: .*/, 'must be named with letters, digits, hyphens, dots and slashes')
    .replace(/^is wrong: Expected .*/, 'is not a value that it takes')
    .replace(/^is not a known field .*/, 'does not belong here')
    .replace(/ from 0 to 9007199254740991$/, ', and not below 0')
    .replace(/(?<=(?:from|to|above|past|most) )-?\d+\b(?![.,]\d)/g, (digits) => figure(Number(digits)));
}

/** By field, the name of the character, place or spell that is chosen in it. */
export type Chosen = readonly (readonly [field: string, name: string])[];

/**
 * A refusal as sentences, each at the path of its field. One that gives no field stands at the last whose
 * choice it names, as most name the actor too. Those at no field have an empty path.
 */
export function issuesIn(
  error: unknown,
  schema: Schema,
  chosen: Chosen = [],
  titles = titlesIn(schema),
): Issue[] {
  if (!isRefusal(error)) return [];
  const fields = fieldsOf(schema).map(([key]) => key);
  if (error.errors.length === 0) {
    const named = chosen.filter(([, name]) => error.detail.includes(name)).map(([field]) => field);
    const suspects = [...(MENDED_IN.get(error.code) ?? []), ...named.reverse()];
    return [{ path: suspects.find((key) => fields.includes(key)) ?? '', message: reasonFor(error) }];
  }
  return error.errors.map(({ path, message }) => {
    const subject = subjectAt(schema, path);
    const complaint = worded(complaintOf(message, subject.schema), titles).replace(/\.$/, '');
    return {
      path: fields.includes(path.split('.')[0] ?? '') ? path : '',
      message: `${subject.title} ${complaint}.`,
    };
  });
}
