import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import { built } from '@leyline/store';
import { refuse, type Refusal } from '@leyline/kernel';
import type { Supervision } from '../jobs/job-kind.js';
import type { Assignment, Services, Task, Word } from './task.js';

const IDLE_MS = 60_000;
/** Rules make many short-lived objects, and the default has them collected several times as often. */
const YOUNG_GENERATION_MB = 96;

export interface Work<Input, Output, Host extends Services<Host>> {
  readonly task: Task<Input, Output, Host>;
  readonly input: Input;
  readonly host: Host;
}

/** A worker thread, whose tasks take turns. It starts with its first task, and ends when it has long had none. */
export class Thread {
  tasks = 0;
  private worker: Worker | undefined;
  private lastFault: unknown;
  private idle: NodeJS.Timeout | undefined;

  constructor(private readonly rulesetModules: readonly string[]) {}

  async run<Input, Output, Host extends Services<Host>>(
    { task, input, host }: Work<Input, Output, Host>,
    supervision: Supervision,
  ): Promise<Output | Refusal> {
    const { port1, port2: port } = new MessageChannel();
    this.tasks++;
    clearTimeout(this.idle);
    try {
      this.started().postMessage({ path: built(task.module), input, port } satisfies Assignment, [port]);
      return await this.attend<Output, Host>(port1, host, supervision);
    } finally {
      port1.close();
      if (--this.tasks === 0) this.idle = setTimeout(() => void this.end(), IDLE_MS).unref();
    }
  }

  async end(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    clearTimeout(this.idle);
    await worker?.terminate();
  }

  private started(): Worker {
    if (this.worker) return this.worker;
    const worker = new Worker(built('libs/platform/threads/thread-main.js'), {
      workerData: this.rulesetModules,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    worker.on('error', (error) => (this.lastFault = error));
    worker.once('exit', () => this.worker === worker && (this.worker = undefined));
    worker.unref();
    return (this.worker = worker);
  }

  private attend<Output, Host extends Services<Host>>(
    port: MessagePort,
    host: Host,
    { signal, report }: Supervision,
  ): Promise<Output | Refusal> {
    return new Promise((resolve, reject) => {
      const stop = () => reject(new Error('The task was stopped.', { cause: signal.reason }));
      signal.addEventListener('abort', stop);
      port.once('close', () => {
        signal.removeEventListener('abort', stop);
        // The worker's own error comes a moment after its ports have closed.
        setImmediate(() => reject(new Error('A worker thread ended.', { cause: this.lastFault })));
      });
      port.on('message', (word: Word<Output, keyof Host, never>) => {
        switch (word.kind) {
          case 'progress':
            report(word.progress);
            break;
          case 'ask':
            host[word.service](word.question)
              .then((answer) => word.replyTo.postMessage(answer))
              .catch(reject)
              .finally(() => word.replyTo.close());
            break;
          case 'done':
            resolve(word.output);
            break;
          case 'refused':
            resolve(refuse(word.refusal.code, word.refusal.detail, word.refusal.extras));
            break;
          case 'failed':
            reject(new Error('A task failed on its thread.', { cause: word.error }));
            break;
        }
      });
    });
  }
}
