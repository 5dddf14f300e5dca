import { isRefusal, Refusal } from './errors.js';
import type { BackgroundJob, Job } from './messages.js';
import { segment, type Abortable, type Call, type Transport } from './transport.js';
import { pause, POLL_MS } from './waiting.js';

export interface Following<Progress> extends Abortable {
  /** Hears how it is going, if it turns out long. */
  readonly onProgress?: (job: Progress) => void;
}

export interface Resuming<Progress> extends Following<Progress> {
  /** The job that the same request became earlier, as before a page was reloaded. If it is gone, the request is sent anew. */
  readonly job?: string;
}

/**
 * Sends a request under a world, and waits out any job that it becomes. It gives the reply that the request would
 * have had, or throws the refusal. An advance's reply comes from sending it again, under the same key.
 */
export async function outlasting<Result extends object, Progress extends Job | BackgroundJob<Result>>(
  transport: Transport,
  send: () => Promise<Result | { job: Progress }>,
  call: Call,
  onProgress?: (job: Progress) => void,
): Promise<Result> {
  const { signal } = call;
  for (;;) {
    const answer = await send();
    if (!('job' in answer)) return answer;
    const ended: Job | BackgroundJob<Result> = await endOf(transport, answer.job, { signal, onProgress });
    if ('result' in ended) return ended.result;
    if ('problem' in ended) throw new Refusal(ended.problem.code, ended.problem, call.idempotencyKey);
  }
}

/** As `outlasting`, for work that records nothing, and so has no key by which to find its job again. */
export async function resuming<Result extends object>(
  transport: Transport,
  path: string,
  json: object,
  { job: id, signal, onProgress }: Resuming<BackgroundJob<Result>>,
): Promise<Result> {
  if (id !== undefined) {
    try {
      const job = await transport.json<BackgroundJob<Result>>(`/jobs/${segment(id)}`, { signal });
      const ended = await endOf(transport, job, { signal, onProgress });
      if ('result' in ended) return ended.result;
      if ('problem' in ended) throw new Refusal(ended.problem.code, ended.problem);
    } catch (error) {
      if (!isRefusal(error, 'not-found', 'job-abandoned')) throw error;
    }
  }
  const call = { method: 'POST', json, signal } as const;
  return outlasting<Result, BackgroundJob<Result>>(
    transport,
    () => transport.json(path, call),
    call,
    onProgress,
  );
}

async function endOf<Progress extends Pick<Job, 'id' | 'state'>>(
  transport: Transport,
  first: Progress,
  { signal, onProgress }: Following<Progress>,
): Promise<Progress> {
  let job = first;
  onProgress?.(job);
  while (job.state === 'running') {
    await pause(POLL_MS, signal);
    job = await transport.json<Progress>(`/jobs/${segment(job.id)}`, { signal });
    onProgress?.(job);
  }
  return job;
}
