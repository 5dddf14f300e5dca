export { anyObject, listOf, mapOf, nested } from './composites.js';
export { labels } from './labels.js';
export * from './scalars.js';
export * from './span.js';
