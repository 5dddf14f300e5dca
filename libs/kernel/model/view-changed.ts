import { defineEvent } from './event.js';

/** It is never recorded, so it has no reducer. */
export const ViewChanged = defineEvent(
  'ViewChanged',
  'It stands in for an event that the caller may not read, and that changed their view of the aggregate.',
  {},
  { shownTo: { everyone: [] }, tell: (_, { subject }) => `Something unknown changed ${subject}.` },
);
