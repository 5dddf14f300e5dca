import { once } from 'node:events';
import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import { built } from '../built.js';
import type { Instruction } from './messages.js';

/** PGlite never yields, so it has a thread of its own. An error that escapes it there ends the process. */
export class DatabaseThread {
  private constructor(private readonly worker: Worker) {}

  /** The caller holds the folder's lock. */
  static async start(folder: string): Promise<DatabaseThread> {
    const worker = new Worker(built('libs/store/embedded/thread/main.js'), { workerData: folder });
    await once(worker, 'message');
    return new DatabaseThread(worker);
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
