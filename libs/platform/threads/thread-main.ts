import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { MessageChannel, parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { Refusal } from '@leyline/kernel';
import { Rulesets } from '../rulesets/rulesets.js';
import type { Assignment, Task, Word, Workbench } from './task.js';

const TURN_MS = 10;

// eslint-disable-next-line @typescript-eslint/no-unsafe-argument -- `Thread` passes them
const rulesets = await Rulesets.from(workerData);

const load: (url: string) => Promise<{ default: Task }> = (url) => import(url);

function workbenchOn(port: MessagePort): Workbench<object> {
  const stopping = new AbortController();
  const { signal } = stopping;
  port.once('close', () => stopping.abort());
  // A port that no one listens to may never learn that its other end has closed.
  port.on('message', () => undefined);
  let turnEnds = 0;
  return {
    rulesets,
    ask: (service, question) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const { port1, port2: replyTo } = new MessageChannel();
        port1.once('message', resolve).once('close', () => reject(new Error('The task was stopped.')));
        port.postMessage({ kind: 'ask', service, question, replyTo } satisfies Word, [replyTo]);
      }),
    async pause(progress) {
      if (performance.now() < turnEnds) return;
      port.postMessage({ kind: 'progress', progress } satisfies Word);
      await setImmediate();
      signal.throwIfAborted();
      turnEnds = performance.now() + TURN_MS;
    },
  };
}

async function perform({ path, input, port }: Assignment): Promise<void> {
  const tell = (word: Word) => port.postMessage(word);
  try {
    const workbench = workbenchOn(port);
    const { default: task } = await load(pathToFileURL(path).href);
    const output = await task.run(input, workbench);
    tell(output instanceof Refusal ? { kind: 'refused', refusal: output } : { kind: 'done', output });
  } catch (error) {
    tell({ kind: 'failed', error });
  }
}

parentPort?.on('message', (assignment: Assignment) => void perform(assignment));
