import { UNITS, type Span } from '../time/calendar.js';
import { isRecord } from '../records.js';
import { Optional } from './body.js';
import { either, nested } from './composites.js';
import type { FieldType } from './field.js';
import { hinted } from './hinted.js';
import { integer } from './scalars.js';

/** A moment or a count of seconds. The world's calendar decides where time really ends. */
export const seconds = integer(0, Number.MAX_SAFE_INTEGER);

class SpanParts {}
for (const unit of UNITS) Optional(seconds)(SpanParts.prototype, unit);

const parts = nested(SpanParts);
const someParts: FieldType<object> = {
  ...parts,
  read(value, path, issues) {
    if (isRecord(value) && Object.values(value).every((count) => count === null))
      issues.push({ path, message: 'must name a unit, as in {"days": 1}' });
    return parts.read?.(value, path, issues);
  },
};

export const span: FieldType<Span> = either(
  hinted(seconds, { unit: 'span' }),
  someParts,
  isRecord,
  `a whole number of seconds, or an object of whole ${UNITS.join(', ')}`,
);
