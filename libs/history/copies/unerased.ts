import { Abort, refuse } from '@leyline/kernel';
import type { WorldLog } from '@leyline/store';

/** A copy is read in pages. One that began before an erasure would have some of the text, and might not replay. */
export async function assertNoErasureAfter({ events }: WorldLog, head: number): Promise<void> {
  if ((await events.erasuresAfter(head)).length > 0)
    throw new Abort(
      refuse('unavailable', 'A character was erased while the history was being copied. Try again.'),
    );
}
