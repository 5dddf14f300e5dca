export { anyObject, listOf, mapOf, nested } from './composites.js';
export * from './scalars.js';
export * from './span.js';
