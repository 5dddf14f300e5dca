import { Refusal } from './errors.js';
import type { BackgroundJob, Job } from './messages.js';
import { segment, type Abortable, type Call, type Transport } from './transport.js';
import { pause, POLL_MS } from './waiting.js';

export interface Following<Progress> extends Abortable {
  /** Hears how it is going, if it turns out long. */
  readonly onProgress?: (job: Progress) => void;
}

/**
 * Sends a request under a world, and waits out any job that it becomes. It gives the reply that the request would
 * have had, or throws the refusal. An advance's reply comes from sending it again, under the same key.
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the path decides which job it is
export async function outlasting<Result extends object, Progress extends Job | BackgroundJob<Result>>(
  transport: Transport,
  path: string,
  call: Call,
  onProgress?: (job: Progress) => void,
): Promise<Result> {
  const { signal } = call;
  for (;;) {
    const answer = await transport.json<Result | { job: Progress }>(path, call);
    if (!('job' in answer)) return answer;
    let { job } = answer;
    onProgress?.(job);
    while (job.state === 'running') {
      await pause(POLL_MS, signal);
      job = await transport.json<Progress>(`/jobs/${segment(job.id)}`, { signal });
      onProgress?.(job);
    }
    const ended: Job | BackgroundJob<Result> = job;
    if ('result' in ended) return ended.result;
    if ('problem' in ended) throw new Refusal(ended.problem.code, ended.problem, call.idempotencyKey);
  }
}
