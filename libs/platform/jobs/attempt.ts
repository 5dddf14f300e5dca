import { Abort, type Refusal } from '@leyline/kernel';
import { refusalFor } from '../http/problem.js';
import type { JobKind, JobRequest } from './job-kind.js';

/** One go at a request's work, in this process. */
export class JobAttempt<Result extends object = object> {
  progress: number | null = null;
  /** It never rejects. */
  readonly answer: Promise<Result | Refusal>;
  private readonly stopping = new AbortController();

  constructor(
    readonly kind: JobKind<Result>,
    request: JobRequest,
  ) {
    this.answer = this.run(request);
  }

  /** Work that ends in spite of this still has its own answer. */
  stop(why: Refusal): void {
    this.stopping.abort(new Abort(why));
  }

  /** Undefined if it has not ended by then. */
  async answerWithin(ms: number): Promise<Result | Refusal | undefined> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<undefined>((resolve) => (timer = setTimeout(resolve, ms, undefined)));
    return Promise.race([this.answer, late]).finally(() => clearTimeout(timer));
  }

  private async run(request: JobRequest): Promise<Result | Refusal> {
    const { signal } = this.stopping;
    try {
      return await this.kind.run(request, { signal, report: (progress) => (this.progress = progress) });
    } catch (thrown) {
      return refusalFor(signal.aborted ? signal.reason : thrown);
    }
  }
}
