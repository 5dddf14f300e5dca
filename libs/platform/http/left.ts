import { Abort, refuse } from '@leyline/kernel';
import type { FastifyReply } from 'fastify';

const LEFT = refuse('job-abandoned', 'It was stopped, as its caller had left.');

/** Tells when nothing more can be sent, as when the caller hangs up. */
export function whenLeft({ raw }: FastifyReply): AbortSignal {
  const leaving = new AbortController();
  const leave = () => leaving.abort(new Abort(LEFT));
  if (raw.destroyed) leave();
  else raw.once('close', leave);
  return leaving.signal;
}
