import { pathToFileURL } from 'node:url';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { Abort, isRecord, Refusal, WorldSetup, type Ruleset } from '@leyline/kernel';
import { built, openInThread, type Database } from '@leyline/store';
import { Logger } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Identity } from '../admission.js';
import { refusalFor, unavailable } from '../http/problem.js';
import { Rulesets } from '../rulesets/rulesets.js';
import { worldOn } from '../worlds/worlds.js';
import type { Assignment, FromTask, FromThread, ThreadSetup, ToTask } from './messages.js';
import { RightOfWay } from './right-of-way.js';
import { Runner } from './runner.js';
import type { Task, TaskLink } from './task.js';

const ALIVE_EVERY_MS = 5000;
const STOPPED = unavailable('The work was stopped.');

const setups = new LRUCache<string, WorldSetup<Ruleset>>({ max: 100 });

const load: (module: string) => Promise<Record<string, unknown>> = (module) =>
  import(pathToFileURL(built(module)).href);

function isTask(value: unknown): value is Task<unknown, unknown, Identity> {
  return isRecord(value) && 'module' in value && 'run' in value;
}

function tell(message: FromThread): void {
  parentPort?.postMessage(message);
}

/** An error's cause might not be copyable, and the log leaves it out. */
function logAt(level: 'log' | 'warn' | 'error') {
  return (message: unknown, ...rest: unknown[]) => {
    const copy =
      message instanceof Error
        ? Object.assign(new Error(message.message), { stack: message.stack })
        : message;
    tell({ kind: 'log', level, parts: [copy, ...rest] });
  };
}

function linkThrough(port: MessagePort): TaskLink {
  const stopping = new AbortController();
  const { signal } = stopping;
  let goOn: (bytes?: Uint8Array) => void = () => undefined;
  let reported = -1;
  port.on('message', (message: ToTask) => {
    if (message.kind === 'stop') stopping.abort(new Abort(STOPPED));
    goOn(message.kind === 'go-on' ? message.bytes : undefined);
  });
  const ask = async (message: FromTask) => {
    signal.throwIfAborted();
    port.postMessage(message);
    const bytes = await new Promise<Uint8Array | undefined>((resolve) => (goOn = resolve));
    signal.throwIfAborted();
    return bytes;
  };
  return {
    signal,
    report(progress) {
      if (progress - reported >= 0.005)
        port.postMessage({ kind: 'progress', progress: (reported = progress) } satisfies FromTask);
    },
    write: async (part) => {
      await ask({ kind: 'write', part });
    },
    read: () => ask({ kind: 'read' }),
  };
}

function performer(
  database: Database,
  rulesets: Rulesets,
  rightOfWay: RightOfWay,
): (assignment: Assignment) => Promise<void> {
  const runner = new Runner(database, rulesets, rightOfWay);

  function opened({ settings, ...world }: NonNullable<Assignment['world']>) {
    const ruleset = rulesets.get(settings.ruleset);
    if (!ruleset) throw new Error(`A worker thread has no ruleset "${settings.ruleset}".`);
    const name = JSON.stringify([world.key, settings]);
    const setup = setups.get(name) ?? new WorldSetup(ruleset, settings);
    setups.set(name, setup);
    return worldOn(database, { ...world, setup });
  }

  return async ({ module, name, requester, world, request, port }) => {
    const answer = (message: FromTask) => port.postMessage(message);
    const link = linkThrough(port);
    try {
      const task = Object.values(await load(module))
        .filter(isTask)
        .find((each) => each.name === name);
      if (!task) throw new Error(`${module} does not export the task "${name}".`);
      const call = { task, request, requester: world ? { ...requester, world: opened(world) } : requester };
      const output = await runner.run(call, link);
      answer(output instanceof Refusal ? { kind: 'refused', refusal: output } : { kind: 'done', output });
    } catch (thrown) {
      answer({ kind: 'refused', refusal: refusalFor(thrown) });
    }
  };
}

Logger.overrideLogger({ log: logAt('log'), warn: logAt('warn'), error: logAt('error') });
try {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- `Thread` passes it
  const { access, rulesetModules, rightOfWay, taskModule }: ThreadSetup = workerData;
  const rulesets = await Rulesets.from(rulesetModules);
  await load(taskModule);
  const perform = performer(await openInThread(access), rulesets, new RightOfWay(rightOfWay));
  parentPort?.on('message', (assignment: Assignment) => void perform(assignment));
  setInterval(() => tell({ kind: 'alive' }), ALIVE_EVERY_MS);
  tell({ kind: 'ready' });
} catch (thrown) {
  tell({ kind: 'cannot-start', refusal: refusalFor(thrown) });
}
