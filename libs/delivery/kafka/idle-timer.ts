import { createRequire } from 'node:module';

interface RequestQueue {
  readonly pending: readonly unknown[];
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

const load: (path: string) => { prototype: RequestQueue } = createRequire(import.meta.url);

// In kafkajs 2.2.4 each connection looks for queued requests every millisecond, for ever, even when it has
// none. That costs an idle process several percent of a core. Queueing a request schedules its own check.
const { prototype } = load('kafkajs/src/network/requestQueue/index.js');
const schedule = prototype.scheduleCheckPendingRequests;
prototype.scheduleCheckPendingRequests = function () {
  if (this.pending.length > 0) schedule.call(this);
};
