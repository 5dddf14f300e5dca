import type { Refusal } from '@leyline/kernel';
import type { Database } from '@leyline/store';
import type { Admission, Identity } from '../admission.js';
import type { Supervision } from '../jobs/job-kind.js';
import type { Rulesets } from '../rulesets/rulesets.js';

/** A piece of a reply's body, and the position of the log that the reply reflects. */
export interface Part {
  readonly position: number;
  readonly bytes: Uint8Array;
  readonly headers?: Readonly<Record<string, string | undefined>>;
}

/** Who asks, and what the work is done with. Each statement, of the world's log too, takes its turn and may be the last. */
export type TaskContext<Requester extends Identity = Admission> = Requester & {
  readonly database: Database;
  readonly rulesets: Rulesets;
  /** Call it often where there are no statements, with the share that is done if that is known. */
  readonly pause: (progress?: number) => Promise<void>;
  /** Resolves when the caller is ready for more. */
  readonly write: (part: Part) => Promise<void>;
  readonly upload: AsyncIterable<Uint8Array>;
};

export interface TaskOptions {
  /** What it keeps in memory, which decides how many may run at once. */
  readonly holds: 'a page' | 'everything';
  /** Whether it may be broken off and begun again. If so, whatever it records it must record once. */
  readonly isRepeatable: boolean;
}

/** Long work. Its request and its output pass between threads, so they are plain data. */
export interface Task<
  Request = unknown,
  Output = unknown,
  Requester extends Identity = Admission,
> extends TaskOptions {
  /** The built module that exports it. */
  readonly module: string;
  /** Also the `kind` of a job that it becomes. */
  readonly name: string;
  run(context: TaskContext<Requester>, request: Request): Promise<Output | Refusal>;
}

/** Declares the tasks that a module exports, given its built path, such as `libs/history/as-of/as-of.js`. */
export function tasksIn(module: string) {
  return <Request, Output, Requester extends Identity = Admission>(
    name: string,
    run: (context: TaskContext<Requester>, request: Request) => Promise<Output | Refusal>,
    options?: Partial<TaskOptions>,
  ): Task<Request, Output, Requester> => ({
    module,
    name,
    run,
    holds: 'a page',
    isRepeatable: true,
    ...options,
  });
}

/** One request for a task. */
export interface TaskCall<Output = unknown> {
  readonly task: Task<unknown, Output, Identity>;
  readonly requester: Identity | Admission;
  readonly request: unknown;
}

/** The side of a task that faces its caller. */
export interface TaskLink extends Supervision {
  readonly write: (part: Part) => Promise<void>;
  /** The next of the upload, until it ends. */
  readonly read: () => Promise<Uint8Array | undefined>;
}

/** Turns go round these. The operator is another caller in each world. */
export function turnKeyOf({ requester }: TaskCall): string {
  return 'world' in requester ? `${requester.world.key} ${requester.caller.id}` : requester.caller.id;
}
