export { ProjectorModule } from './projection/projector.js';
export * from './query.module.js';
