export { anyObject, listOf, mapOf, nested } from './composites.js';
export { fromSchema } from './from-schema.js';
export { labels } from './labels.js';
export * from './scalars.js';
export * from './span.js';
