export * from './chronicle.module.js';
