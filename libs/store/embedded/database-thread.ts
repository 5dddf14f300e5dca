import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import { built } from '../built.js';
import type { Instruction } from './messages.js';

/** In bytes of a function's code that have run. By V8's default, a start alone has 40 MB spent on optimising. */
const OPTIMISED_AFTER = 100_000_000;
/** PostgreSQL's own memory is outside the heap. */
const YOUNG_GENERATION_MB = 6;

/** PGlite never yields, so it has a thread of its own. An error that escapes it there ends the process. */
export class DatabaseThread {
  private constructor(private readonly worker: Worker) {}

  /** The caller holds the folder's lock. */
  static async start(folder: string): Promise<DatabaseThread> {
    setFlagsFromString(`--wasm-tiering-budget=${OPTIMISED_AFTER}`);
    const worker = new Worker(built('libs/store/embedded/thread/main.js'), {
      workerData: folder,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    if ((await once(worker, 'message'))[0] === 'ready') return new DatabaseThread(worker);
    // Making a database takes half a gigabyte, which only the thread's end gives back.
    await worker.terminate();
    return DatabaseThread.start(folder);
  }

  /** A port through which any thread can connect. Statements in the background give way to the others. */
  listener({ isBackground }: { isBackground: boolean }): MessagePort {
    const { port1, port2: listener } = new MessageChannel();
    this.worker.postMessage({ kind: 'listen', listener, isBackground } satisfies Instruction, [listener]);
    return port1;
  }

  async close(): Promise<void> {
    this.worker.postMessage({ kind: 'close' } satisfies Instruction);
    await once(this.worker, 'message');
    await this.worker.terminate();
  }
}
