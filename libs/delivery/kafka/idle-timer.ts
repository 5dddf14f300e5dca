import { internal } from './internals.js';

// In kafkajs 2.2.4 each connection looks for queued requests every millisecond, for ever, even when it has
// none. That costs an idle process several percent of a core. Queueing a request schedules its own check.
const { prototype } = internal('network/requestQueue/index.js');
const schedule = prototype.scheduleCheckPendingRequests;
prototype.scheduleCheckPendingRequests = function () {
  if (this.pending.length > 0) schedule.call(this);
};
