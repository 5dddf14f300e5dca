import { Session } from 'node:inspector/promises';
import { setImmediate } from 'node:timers/promises';

/** A start leaves some 40 MB of garbage, which an idle process would keep. Only this collection gives pages back. */
export async function releaseMemory(): Promise<void> {
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  // V8 holds a lock while it answers, and disconnecting would wait for that.
  await setImmediate();
  session.disconnect();
}
