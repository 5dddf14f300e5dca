import { Abort, Optional, refuse } from '@leyline/kernel';
import type { Signal, Signals } from '@leyline/store';
import { wholeText } from '../config/text-fields.js';

export const POSITION_HEADER = 'Leyline-Position';
export const BOOKMARK_HEADER = 'Leyline-Bookmark';
export const RIGHTS_HEADER = 'Leyline-Rights';
export const KIND_HEADER = 'Leyline-Kind';

const PATIENCE_MS = 10_000;
const POLL_MS = 250;

/** An answer, and the position of the log that it reflects. */
export interface Positioned<Body> {
  readonly position: number;
  readonly body: Body;
  readonly headers?: Readonly<Record<string, string | undefined>>;
}

export class ReadQuery {
  @Optional(wholeText(0), 'Wait until the answer reflects this position, to read your own writes')
  minPosition?: number;
}

/** Waits until `reached` gives at least `wanted`, looking again on each signal, and returns what it gave. */
export async function awaitPosition(
  signals: Signals,
  on: { readonly signal: Signal; readonly world: string },
  wanted: number,
  reached: () => Promise<number>,
): Promise<number> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    // Listening starts before looking, so that a signal between the two is not missed.
    const signalled = signals.next(on.signal, on.world, POLL_MS);
    const position = await reached();
    if (position >= wanted) return position;
    if (Date.now() >= deadline) {
      const detail = `After 10 s the reads are at position ${position}, short of ${wanted}. Try again.`;
      throw new Abort(refuse('read-model-behind', detail));
    }
    await signalled;
  }
}
