export { listOf, mapOf, nested } from '../input/composites.js';
export { fromSchema } from '../input/from-schema.js';
export {
  actor,
  decimal,
  flag,
  id,
  integer,
  name,
  openWord,
  prose,
  ref,
  refByName,
  word,
} from '../input/scalars.js';
export { span } from '../input/span.js';
