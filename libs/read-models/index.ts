export { ProjectorModule } from './projection/projector.js';
export * from './query.module.js';
export * from './audit.js';
