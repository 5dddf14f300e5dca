export * from './tabletop.js';
