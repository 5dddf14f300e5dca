import { Type } from '@sinclair/typebox';
import { UNITS, type Span } from '../time/calendar.js';
import { isRecord } from '../words.js';
import { Optional } from './body.js';
import { nested, readerOf } from './composites.js';
import type { FieldType } from './field.js';
import { integer } from './scalars.js';

/** A moment or a count of seconds. The world's calendar decides where time really ends. */
export const seconds = integer(0, Number.MAX_SAFE_INTEGER);

class SpanParts {}
for (const unit of UNITS) Optional(seconds)(SpanParts.prototype, unit);

const parts = nested(SpanParts);
const expected = `a whole number of seconds, or an object of whole ${UNITS.join(', ')}`;
const readParts = readerOf(parts);
const readSeconds = readerOf({ ...seconds, expected });

export const span: FieldType<Span> = {
  schema: Type.Union([seconds.schema, parts.schema]),
  expected,
  read: (value, path, issues) => {
    if (!isRecord(value)) return readSeconds(value, path, issues);
    if (Object.values(value).every((count) => count === null)) {
      issues.push({ path, message: 'must name a unit, as in {"days": 1}' });
    }
    return readParts(value, path, issues);
  },
};
