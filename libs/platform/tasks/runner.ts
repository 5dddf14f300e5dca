import { setImmediate } from 'node:timers/promises';
import type { Refusal } from '@leyline/kernel';
import type { Database } from '@leyline/store';
import type { Rulesets } from '../rulesets/rulesets.js';
import { worldOn } from '../worlds/worlds.js';
import type { RightOfWay } from './right-of-way.js';
import { turnKeyOf, type TaskCall, type TaskLink } from './task.js';

/** A task that computes gives way after this long. */
const TURN_MS = 5;
/** An ordinary read has ended by then. */
const LONG_MS = 200;
/** A command may have to wait for the whole of a page, so pages are small while any are coming. */
const MOST_ROWS = { inTheWay: 80, apart: 1000 };

async function* chunksOf({ read }: TaskLink, pause: () => Promise<void>): AsyncGenerator<Uint8Array> {
  for (let chunk; (chunk = await read());) {
    yield chunk;
    await pause();
  }
}

/** Runs tasks side by side on this thread. A caller has one statement under way at a time, however many tasks it has. */
export class Runner {
  /** By caller, the end of the last statement that has been asked for. */
  private readonly lastOf = new Map<string, Promise<void>>();

  constructor(
    private readonly database: Database,
    private readonly rulesets: Rulesets,
    private readonly rightOfWay: RightOfWay,
  ) {}

  /** A step is a statement, or a turn of computing. The task ends with whatever `beforeStep` throws. */
  async run<Output>(
    call: TaskCall<Output>,
    link: TaskLink,
    beforeStep?: () => Promise<void>,
  ): Promise<Output | Refusal> {
    const { rightOfWay } = this;
    const cut = new AbortController();
    const began = performance.now();
    const giveWay = () => rightOfWay.give(performance.now() - began > LONG_MS);
    let turnEnds = began + TURN_MS;
    const step = async () => {
      try {
        cut.signal.throwIfAborted();
        await beforeStep?.();
        giveWay();
        link.signal.throwIfAborted();
      } catch (reason) {
        cut.abort(reason);
        throw reason;
      }
    };
    const pause = async (progress?: number) => {
      giveWay();
      if (performance.now() < turnEnds) return;
      if (progress !== undefined) link.report(progress);
      await setImmediate();
      await step();
      turnEnds = performance.now() + TURN_MS;
    };
    const database = this.database.paced({
      get mostRows() {
        return rightOfWay.mayBeInTheWay ? MOST_ROWS.inTheWay : MOST_ROWS.apart;
      },
      inTurn: (work) => this.inTurn(turnKeyOf(call), () => step().then(work)),
      pause,
    });
    const { task, requester, request } = call;
    const context = {
      ...requester,
      ...('world' in requester && { world: worldOn(database, requester.world) }),
      ...{ database, rulesets: this.rulesets, pause, write: link.write, upload: chunksOf(link, pause) },
    };
    // A task that is cut short may take that for something else, such as a stream that cannot be replayed.
    return task.run(context, request).finally(() => cut.signal.throwIfAborted());
  }

  private inTurn<T>(caller: string, work: () => Promise<T>): Promise<T> {
    const done = (this.lastOf.get(caller) ?? Promise.resolve()).then(work);
    const forget = () => {
      if (this.lastOf.get(caller) === ended) this.lastOf.delete(caller);
    };
    const ended = done.then(forget, forget);
    this.lastOf.set(caller, ended);
    return done;
  }
}
