export { atLeast, filterable, integer, sortable } from '../model/facets.js';
