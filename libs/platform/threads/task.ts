import type { MessagePort } from 'node:worker_threads';
import type { Refusal, Ruleset } from '@leyline/kernel';

/** What a task may ask of the main thread, which has the database. */
export type Services<Of> = Readonly<Record<keyof Of, (question: never) => Promise<unknown>>>;

export interface Workbench<Host extends Services<Host>> {
  readonly rulesets: ReadonlyMap<string, Ruleset>;
  readonly ask: <Name extends keyof Host>(
    service: Name,
    question: Parameters<Host[Name]>[0],
  ) => Promise<Awaited<ReturnType<Host[Name]>>>;
  /** Call it often, with the share that is done. It lets the thread's other tasks take a turn, and throws once this one is stopped. */
  readonly pause: (progress: number) => Promise<void>;
}

/** Long work for another thread. All that goes in and out is copied, so it must be plain data. */
export interface Task<Input = unknown, Output = unknown, Host extends Services<Host> = object> {
  /** The built module that has it as its default export, such as `libs/history/forecast/task.js`. */
  readonly module: string;
  run(input: Input, workbench: Workbench<Host>): Promise<Output | Refusal>;
}

/** Starts a task. To close the port is to stop it. */
export interface Assignment {
  readonly path: string;
  readonly input: unknown;
  readonly port: MessagePort;
}

/** What a task sends through its port. */
export type Word<Output = unknown, Service = string, Question = unknown> =
  | { readonly kind: 'progress'; readonly progress: number }
  | {
      readonly kind: 'ask';
      readonly service: Service;
      readonly question: Question;
      readonly replyTo: MessagePort;
    }
  | { readonly kind: 'done'; readonly output: Output }
  | { readonly kind: 'refused'; readonly refusal: Pick<Refusal, 'code' | 'detail' | 'extras'> }
  | { readonly kind: 'failed'; readonly error: unknown };
