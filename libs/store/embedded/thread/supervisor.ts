import type { PostgresInstance } from './instance.js';

/** A start takes the whole thread for a while, so one that failed is not tried again for each statement. */
const RESTART_PAUSE_MS = 3000;

/** Keeps an instance running: one that has crashed is replaced, and the next recovers from the write-ahead log. */
export class Supervisor {
  private failure: { readonly error: unknown; readonly until: number } | undefined;

  constructor(
    private instance: PostgresInstance,
    private readonly start: () => Promise<PostgresInstance>,
  ) {}

  /** Not for concurrent use. */
  async running(): Promise<PostgresInstance> {
    if (!this.instance.hasCrashed) return this.instance;
    if (this.failure && performance.now() < this.failure.until) throw this.failure.error;
    try {
      return (this.instance = await this.start());
    } catch (error) {
      this.failure = { error, until: performance.now() + RESTART_PAUSE_MS };
      throw error;
    }
  }

  close(): Promise<void> {
    return this.instance.close();
  }
}
