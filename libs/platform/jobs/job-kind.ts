import type { Caller, Refusal } from '@leyline/kernel';
import type { KnownWorld } from '../worlds/worlds.js';

/** What is stored of a request that becomes a job, and so all that its work may depend on. */
export interface JobRequest {
  /** A UUID, which the job will have. */
  readonly id: string;
  readonly world: KnownWorld;
  readonly caller: Caller;
  /** JSON. */
  readonly body: unknown;
  /** The same `Idempotency-Key` again, while the job runs, is answered with that job. */
  readonly key?: string;
}

export interface Supervision {
  /** The work should end soon after this, with any error. */
  readonly signal: AbortSignal;
  /** Takes the share of the work that is done. */
  readonly report: (progress: number) => void;
}

/** Work that may turn out long. */
export interface JobKind<Result extends object = object> {
  readonly name: string;
  /** Whether the work is only for its caller, and so stops when that leaves. */
  readonly stopsWhenLeft: boolean;
  /**
   * Gives the reply. After a crash or an outage it is called again with the same request, perhaps while a process
   * that only seemed dead is still at it, so whatever it records it must record once.
   */
  run(request: JobRequest, supervision: Supervision): Promise<Result | Refusal>;
}
