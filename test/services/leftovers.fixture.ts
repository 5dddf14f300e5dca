import { clearLeftovers } from './leftovers.js';

// For environment.js, which is outside the spec's modules and cannot import the same instance.
Object.assign(globalThis, { clearLeftovers });
