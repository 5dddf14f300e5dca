export * from './chronicle.module.js';
export { checkEventTypes } from './event-filter.js';
export { escaped } from './story/markdown.js';
export { revisionBy, type Revision } from './story/revision.js';
export { Viewpoint, type Told } from './viewpoint.js';
