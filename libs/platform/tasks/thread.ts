import { setMaxListeners } from 'node:events';
import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import { Abort, refuse, type Refusal } from '@leyline/kernel';
import { built } from '@leyline/store';
import { Logger } from '@nestjs/common';
import type { Assignment, FromTask, FromThread, ThreadSetup, ToTask } from './messages.js';
import type { TaskCall, TaskLink } from './task.js';

/** Rules make many short-lived objects, and the default has them collected several times as often. */
const YOUNG_GENERATION_MB = 96;

/** In milliseconds. docs/operations.md states them. */
export interface ThreadTimes {
  /** A thread that has had no task for so long ends, and gives its memory back. */
  readonly idle: number;
  /** One that has not been heard from for so long is stuck in a rule, and is ended with its tasks. */
  readonly silent: number;
}

function assignment({ task: { module, name }, requester, request }: TaskCall, port: MessagePort): Assignment {
  if (!('world' in requester)) return { module, name, requester, request, port };
  const { world: known, ...identity } = requester;
  const { setup, log, rules, ...world } = known;
  return {
    module,
    name,
    requester: identity,
    world: { ...world, settings: setup.firstSettings },
    request,
    port,
  };
}

/** One worker thread, from its start to its end. */
export class Thread {
  state: 'starting' | 'ready' | 'ended' = 'starting';
  /** It rejects if the thread cannot start. */
  readonly ready: Promise<void>;
  /** Each task in hand, with when it came. */
  readonly tasks = new Map<TaskCall, number>();
  private readonly worker: Worker;
  private readonly ending = new AbortController();
  private idle: NodeJS.Timeout | undefined;
  private silence: NodeJS.Timeout | undefined;

  constructor(
    setup: ThreadSetup,
    private readonly times: ThreadTimes,
  ) {
    setMaxListeners(0, this.ending.signal);
    this.worker = new Worker(built('libs/platform/tasks/thread-start.js'), {
      workerData: setup,
      transferList: setup.access.transfer,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    this.worker.on('error', (error) => void this.end(error));
    this.worker.once('exit', () => void this.end());
    this.ready = new Promise<void>((resolve) => {
      this.ending.signal.addEventListener('abort', () => resolve());
      this.worker.on('message', (message: FromThread) => {
        this.hear(message);
        if (this.state === 'ready') resolve();
      });
    }).then(() => this.ending.signal.throwIfAborted());
    this.ready.catch(() => undefined);
  }

  /** A task that is stopped is waited for, so that nothing of it still runs when this ends. */
  async run<Output>(call: TaskCall<Output>, link: TaskLink): Promise<Output | Refusal> {
    const { port1: port, port2 } = new MessageChannel();
    const over = new AbortController();
    this.tasks.set(call, Date.now());
    try {
      await this.ready;
      link.signal.throwIfAborted();
      this.ending.signal.throwIfAborted();
      this.worker.postMessage(assignment(call, port2), [port2]);
      return await this.attend(port, link, over.signal);
    } finally {
      // Without a reason it would make an error, with a stack.
      over.abort('over');
      port.close();
      this.tasks.delete(call);
      if (this.state === 'ready') this.idle?.refresh();
    }
  }

  async end(why: Error = new Error('A worker thread ended.')): Promise<void> {
    this.state = 'ended';
    this.ending.abort(why);
    clearTimeout(this.idle);
    clearTimeout(this.silence);
    await this.worker.terminate();
  }

  private hear(message: FromThread): void {
    if (this.state === 'ready') this.silence?.refresh();
    if (message.kind === 'ready' && this.state === 'starting') this.becomeReady();
    else if (message.kind === 'log') Logger[message.level](...message.parts);
    else if (message.kind === 'cannot-start')
      void this.end(new Abort(refuse(message.refusal.code, message.refusal.detail)));
  }

  private becomeReady(): void {
    const { idle, silent } = this.times;
    this.state = 'ready';
    this.idle = setTimeout(() => this.tasks.size === 0 && void this.end(), idle).unref();
    this.silence = setTimeout(() => {
      void this.end(new Error(`A worker thread did not answer for ${silent / 1000} s, and was ended.`));
    }, silent).unref();
  }

  private attend<Output>(port: MessagePort, link: TaskLink, over: AbortSignal): Promise<Output | Refusal> {
    const tell = (message: ToTask) => port.postMessage(message);
    const stop = () => tell({ kind: 'stop' });
    const { signal: ending } = this.ending;
    return new Promise((resolve, reject: (reason: unknown) => void) => {
      link.signal.addEventListener('abort', stop, { signal: over });
      // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- it passes on why the thread ended
      ending.addEventListener('abort', () => reject(ending.reason), { signal: over });
      port.on('message', (message: FromTask<Output>) => {
        switch (message.kind) {
          case 'progress':
            link.report(message.progress);
            break;
          case 'write':
            link.write(message.part).then(() => tell({ kind: 'go-on' }), stop);
            break;
          case 'read':
            link.read().then((bytes) => tell({ kind: 'go-on', bytes }), stop);
            break;
          case 'done':
            resolve(message.output);
            break;
          case 'refused':
            resolve(refuse(message.refusal.code, message.refusal.detail, message.refusal.extras));
            break;
        }
      });
    });
  }
}
