export * from './roster.module.js';
