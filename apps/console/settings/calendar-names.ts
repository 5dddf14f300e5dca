import type { Schema } from '@leyline/client';

/** The part of a calendar that decides how dates read, and can change in a running world. */
export const CALENDAR_NAMES: Readonly<Record<string, Schema>> = {
  firstYear: { type: 'integer', description: 'When the world begins; by default, 1' },
  era: { type: 'string', description: 'Follows the number of a year' },
  months: {
    type: 'array',
    minItems: 1,
    maxItems: 100,
    items: {
      type: 'object',
      properties: { name: { type: 'string' }, days: { type: 'integer', minimum: 1 } },
      required: ['name', 'days'],
    },
    description: 'Their days add up to a year. One of a single day is a feast',
  },
  weekdays: {
    type: 'array',
    minItems: 1,
    maxItems: 100,
    items: { type: 'string' },
    description: 'The world begins on the first',
  },
};
