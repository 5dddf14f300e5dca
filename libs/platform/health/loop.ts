import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';

const LONGEST_BACKOFF_MS = 2000;

/**
 * Background work that never gives up. It runs `step` again at once while that reports more to do,
 * and otherwise when woken or after `idleMs`. A failure is logged once, and tried again with a backoff.
 */
export class Loop {
  private readonly logger: Logger;
  private readonly stopping = new AbortController();
  private running: Promise<void> | undefined;
  private woken = false;
  private endRest: (() => void) | undefined;
  private since: number | undefined;

  constructor(
    name: string,
    private readonly idleMs: number,
    private readonly step: () => Promise<boolean>,
  ) {
    this.logger = new Logger(name);
  }

  /** When the step in hand began, or the first of a run of failed ones. */
  get waitingSince(): number | undefined {
    return this.since;
  }

  /** For a step that is long, to say that it is not stuck. */
  progressed(): void {
    this.since &&= Date.now();
  }

  start(): void {
    this.running ??= this.run();
  }

  wake(): void {
    this.woken = true;
    this.endRest?.();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.wake();
    await this.running;
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    let failures = 0;
    let lastFailure = '';
    while (!signal.aborted) {
      this.woken = false;
      this.since ??= Date.now();
      try {
        const more = await this.step();
        if (failures > 0) this.logger.log('Working again');
        [this.since, failures, lastFailure] = [undefined, 0, ''];
        if (!more) await this.rest();
      } catch (error) {
        if (String(error) !== lastFailure) this.logger.error(error);
        // oxlint-disable-next-line no-useless-assignment -- the next turn reads it
        lastFailure = String(error);
        const backoff = Math.min(LONGEST_BACKOFF_MS, 50 * 2 ** failures++);
        await sleep(backoff, undefined, { signal }).catch(() => undefined);
      }
    }
  }

  private async rest(): Promise<void> {
    if (this.woken) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.endRest = resolve;
      timer = setTimeout(resolve, this.idleMs);
    });
    clearTimeout(timer);
  }
}
