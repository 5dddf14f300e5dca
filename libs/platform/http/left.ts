import type { Writable } from 'node:stream';
import { Abort, refuse } from '@leyline/kernel';

const LEFT = new Abort(refuse('job-abandoned', 'It was stopped, as its caller had left.'));

/** Tells when nothing more can be sent, as when the caller hangs up. */
export function whenClosed(body: Writable): AbortSignal {
  const leaving = new AbortController();
  const leave = () => leaving.abort(LEFT);
  if (body.destroyed) leave();
  else body.once('close', leave);
  return leaving.signal;
}
