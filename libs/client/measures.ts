import type { Schema } from './description.js';

export type Measure = 'moment' | 'span' | 'fraction' | 'percent' | 'gp' | 'square feet' | 'feet';

/** The first that fits counts: by a format, by the field's name, or by its description. */
const SIGNS: readonly (readonly [Measure, { format?: string; name?: RegExp; description: RegExp }])[] = [
  ['fraction', { format: 'chance', description: /^The fraction\b/ }],
  [
    'moment',
    {
      format: 'game-time',
      name: /^(at|until|since|time|from|to)$|[a-z](At|Until|Since)$/,
      description: /^Until when\b/,
    },
  ],
  [
    'span',
    {
      format: 'game-span',
      name: /^(duration|seconds|period|every|catchUp)$|[a-z](Duration|Seconds)$/,
      description: /^(In|The) seconds\b|^Game seconds each\b/,
    },
  ],
  ['percent', { name: /^percent$/, description: /^In percent\b/ }],
  ['gp', { description: /^(In|The) gp\b|, in gp\b/ }],
  ['square feet', { description: /^(In|The) square feet\b/ }],
  ['feet', { description: /^In feet\b/ }],
];

/** What a number in a view or a result counts, for showing it to people. A schema has it as a plain number. */
export function measureOf(field: string, { format, description = '' }: Schema): Measure | undefined {
  return SIGNS.find(
    ([, sign]) =>
      (format !== undefined && format === sign.format) ||
      sign.name?.test(field) === true ||
      sign.description.test(description),
  )?.[0];
}
