export * from './timekeeper.module.js';
