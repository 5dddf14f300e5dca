import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { entrustToWarden } from './leftovers.js';
import { killWithChildren } from './process-tree.js';

const START_TIMEOUT_MS = 120_000;
const STOP_TIMEOUT_MS = 30_000;
const PROBE_INTERVAL_MS = 50;
const OUTPUT_KEPT = 1 << 20;
const OUTPUT_QUOTED = 8000;

export interface Launch {
  name: string;
  command: string;
  args: string[];
  options: Pick<SpawnOptions, 'cwd' | 'env' | 'uid' | 'gid'>;
  /** Rejects, within seconds, until the service can do its work. */
  probe(): Promise<void>;
  /** Runs before each start. */
  prepare?(): Promise<void>;
  stopSignal: NodeJS.Signals;
  /** Frees the folder and ports once the service has stopped for good. */
  release(): Promise<void>;
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
  /** Whether `crash()`, `restart()` or `stop()` brought it about. */
  requested: boolean;
}

interface Run {
  child: ChildProcess;
  pid: number;
  exit: Promise<Exit>;
  ending: boolean;
}

/** A server in a process of its own, which can be killed and started again in the same place. */
export class Service {
  private run?: Run;
  private printed = '';
  private stopping?: Promise<number | null>;
  private readonly exitListeners: ((exit: Exit) => void)[] = [];
  private readonly outputListeners: ((text: string) => void)[] = [];

  constructor(private readonly launch: Launch) {}

  /** The id of the latest process: it changes with each restart. */
  get pid(): number {
    if (!this.run) throw new Error(`${this.launch.name} has not been started.`);
    return this.run.pid;
  }

  get running(): boolean {
    return this.run?.child.exitCode === null && this.run.child.signalCode === null;
  }

  /** The last mebibyte of standard output and error, across restarts. */
  output(): string {
    return this.printed.slice(-OUTPUT_KEPT);
  }

  onOutput(listener: (text: string) => void): void {
    this.outputListeners.push(listener);
  }

  /** Calls the listener at every exit, across restarts. */
  onExit(listener: (exit: Exit) => void): void {
    this.exitListeners.push(listener);
  }

  /** The first start. If it fails, nothing is left behind. */
  async start(): Promise<this> {
    try {
      await this.restart();
      return this;
    } catch (failure) {
      await this.stop();
      throw failure;
    }
  }

  /** Starts it on the same folder and port, crashing it first if it runs, and waits until it is ready. */
  async restart(): Promise<void> {
    await this.crash();
    await this.launch.prepare?.();
    if (this.stopping) throw new Error(`${this.launch.name} has been stopped for good.`);
    await this.untilReady(await this.spawn());
  }

  /** `kill -9`, children included. */
  async crash(): Promise<void> {
    if (!this.run) return;
    if (this.running) {
      this.run.ending = true;
      killWithChildren(this.run.pid);
    }
    await this.run.exit;
  }

  freeze(): void {
    this.run?.child.kill('SIGSTOP');
  }

  thaw(): void {
    this.run?.child.kill('SIGCONT');
  }

  /** Ends it for good. Resolves to its exit code, or to null if a signal killed it. */
  stop(): Promise<number | null> {
    return (this.stopping ??= this.shutDown());
  }

  private async shutDown(): Promise<number | null> {
    if (this.run && this.running) {
      this.run.ending = true;
      this.run.child.kill(this.launch.stopSignal);
      this.thaw();
    }
    const overdue = setTimeout(() => void this.crash(), STOP_TIMEOUT_MS);
    const exit = await this.run?.exit;
    clearTimeout(overdue);
    await this.launch.release();
    return exit?.code ?? null;
  }

  private async spawn(): Promise<Run> {
    const { name, command, args, options, stopSignal } = this.launch;
    // Detached, it does not get the terminal's Ctrl-C, so its owner chooses the order of the shutdown.
    const child = spawn(command, args, { ...options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    const { pid } = child;
    if (pid === undefined) {
      throw new Error(`Could not start ${name}: ${String(await once(child, 'error'))}`);
    }
    child.once('exit', entrustToWarden({ pid, signal: stopSignal }));
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => this.record(text));
    }
    // 'close' waits for every holder of the pipes, so the output is whole and no child outlives the exit.
    const exit = new Promise<Exit>((resolve) => {
      child.once('close', (code, signal) => {
        const outcome = { code, signal, requested: run.ending };
        resolve(outcome);
        for (const listener of this.exitListeners) listener(outcome);
      });
    });
    const run: Run = { child, pid, exit, ending: false };
    return (this.run = run);
  }

  private record(text: string): void {
    this.printed += text;
    if (this.printed.length > 2 * OUTPUT_KEPT) this.printed = this.output();
    for (const listener of this.outputListeners) listener(text);
  }

  private async untilReady(run: Run): Promise<void> {
    const deadline = performance.now() + START_TIMEOUT_MS;
    while (this.run === run && this.running) {
      try {
        await this.launch.probe();
        return;
      } catch (cause) {
        if (performance.now() > deadline) {
          await this.crash();
          throw this.failure(`was not ready after ${START_TIMEOUT_MS / 1000} s (${String(cause)})`);
        }
      }
      await sleep(PROBE_INTERVAL_MS);
    }
    const { code, signal } = await run.exit;
    throw this.failure(`exited with ${signal ?? `code ${String(code)}`} before it was ready`);
  }

  private failure(what: string): Error {
    return new Error(`${this.launch.name} ${what}. Its output ends:\n${this.printed.slice(-OUTPUT_QUOTED)}`);
  }
}
