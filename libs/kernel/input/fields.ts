export { anyObject, listOf, mapOf, nested } from './composites.js';
export { conforming } from './conforming.js';
export * from './scalars.js';
export * from './span.js';
